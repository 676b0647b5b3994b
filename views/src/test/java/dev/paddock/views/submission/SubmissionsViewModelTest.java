package dev.paddock.views.submission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.views.context.Badge;
import dev.paddock.views.testing.ViewModelTest;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SubmissionsViewModelTest extends ViewModelTest {
    private SubmissionsViewModel open() {
        var model = new SubmissionsViewModel(window.context, fixture.services.submissions());
        window.settle();
        return model;
    }

    private static List<String> shown(SubmissionsViewModel model) {
        return model.rows().stream().map(row -> row.id().toString()).toList();
    }

    @Test
    void anEmptyWorkspaceIsNotTheSameAsAFilterThatMatchesNothing() {
        SubmissionsViewModel model = open();
        assertThat(model.workspaceEmpty().get()).isTrue();

        fixture.submit();
        model.filter().set("nothing like it");
        window.settle();

        assertThat(model.rows()).isEmpty();
        assertThat(model.workspaceEmpty().get()).isFalse();
    }

    @Test
    void aLiveChangeUpdatesItsRowInPlace() {
        SubmissionId id = fixture.submit();
        SubmissionsViewModel model = open();
        SubmissionRow row = model.rows().getFirst();

        fixture.act(Action.CANCEL, id);
        window.settle();

        assertThat(model.rows()).containsExactly(row);
        assertThat(Badge.of(row.state().get()).word()).isEqualTo("failed");
        assertThat(model.count(Status.FAILED).getValue()).isEqualTo(1);
        assertThat(model.selected().get()).containsExactly(id);
    }

    @Test
    void rowsThatLeaveTheFilterLeaveAMultipleSelection() {
        List<SubmissionId> ids = Stream.generate(fixture::submit).limit(3).toList();
        SubmissionsViewModel model = open();
        model.status().set(Status.PENDING);
        model.select(ids);

        fixture.act(Action.CANCEL, ids.getFirst());
        window.settle();

        assertThat(model.selected().get()).isEqualTo(ids.subList(1, 3));
        assertThat(model.count(null).getValue()).isEqualTo(3);
    }

    @Test
    void sortingAndPagingCoverTheWholeStore() {
        Spec spec = fixture.state(fixture.submit()).submission().spec();
        fixture.store.update(tx -> IntStream.range(0, SubmissionsViewModel.PAGE_SIZE + 1)
                .forEach(_ -> TestWorkspace.queue(tx, spec, "local")));
        SubmissionsViewModel model = open();

        model.sortBy(SubmissionQuery.Sort.ID, false);
        model.turnPage(1);
        window.settle();

        assertThat(shown(model)).containsExactly("tiny_v101", "tiny_v102");
        assertThat(model.paging().get().describe()).isEqualTo("101–102 of 102");

        model.reveal(SubmissionId.parse("tiny_v100"));
        window.settle();
        assertThat(shown(model)).endsWith("tiny_v100");
        model.reveal(SubmissionId.parse("tiny_v101"));
        window.settle();
        assertThat(shown(model)).startsWith("tiny_v101");
    }

    @Test
    void aNewSubmissionIsRevealedWhateverTheFilter() {
        fixture.submit();
        SubmissionsViewModel model = open();
        model.status().set(Status.FAILED);

        SubmissionId created = fixture.submit();
        model.reveal(created);
        window.settle();

        assertThat(shown(model)).containsExactly("tiny_v2", "tiny_v1");
        assertThat(model.selected().get()).containsExactly(created);
    }

    @Test
    void theScopeAndTheFacetsNarrowTheTableAndARevealWidensIt() {
        fixture.useCluster(Map.of());
        fixture.startEngine();
        SubmissionId here = fixture.deploy();
        SubmissionId there = fixture.submitToCluster("acme/there");
        fixture.settle(there);
        fixture.services.annotations().tag(List.of(here), List.of("canary"), List.of());
        SubmissionsViewModel model = open();

        Map.of(
                        "tag:Canary",
                        List.of(here),
                        "tag:can",
                        List.of(),
                        "gpus:1 acme",
                        List.of(there),
                        "target:prod",
                        List.of(there),
                        "quantization:w4a16",
                        List.of(),
                        "quantization:none tiny",
                        List.of(here),
                        "endpoint:chat",
                        List.of(),
                        "tag:",
                        List.of(there, here))
                .forEach((filter, expected) -> {
                    model.filter().set(filter);
                    window.settle();
                    assertThat(shown(model))
                            .as(filter)
                            .containsExactlyInAnyOrderElementsOf(
                                    expected.stream().map(Object::toString).toList());
                });
        model.clearFilters();
        Map.of(SubmissionQuery.Sort.TAG, here, SubmissionQuery.Sort.GPUS, there, SubmissionQuery.Sort.TARGET, there)
                .forEach((sort, first) -> {
                    model.sortBy(sort, true);
                    window.settle();
                    assertThat(shown(model)).as(sort.name()).startsWith(first.toString());
                });

        model.select(List.of(here));
        window.context.scope().set("prod");
        window.settle();
        assertThat(shown(model)).containsExactly(there.toString());
        assertThat(model.selected().get())
                .as("no action reaches a hidden target")
                .doesNotContain(here);

        model.reveal(here);
        window.settle();
        assertThat(shown(model)).hasSize(2);
    }
}
