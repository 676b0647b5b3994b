package dev.paddock.views.logs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.testing.Pages;
import dev.paddock.views.submission.DetailViewModel;
import dev.paddock.views.testing.ViewModelTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LogViewModelTest extends ViewModelTest {
    private final ObjectProperty<List<SubmissionId>> selected = new SimpleObjectProperty<>(List.of());
    private LogViewModel model;

    @BeforeEach
    void open() {
        model = new LogViewModel(
                window.context,
                fixture.services.logs(),
                fixture.services.submissions(),
                new DetailViewModel(window.context, fixture.services.submissions(), selected, _ -> Optional.empty())
                        .single(),
                new LogPlace());
        model.resize(3);
    }

    private SubmissionId show(SubmissionId id) {
        selected.set(List.of(id));
        window.settle();
        return id;
    }

    private void write(SubmissionId id, String text) {
        Journal.of(id, fixture.store, "Upload").info(text);
    }

    private List<String> screen() {
        window.settle();
        return model.viewport().get().rows().stream()
                .map(row -> row.line().text())
                .toList();
    }

    private static String numbers(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(String::valueOf).collect(joining("\n"));
    }

    @Test
    void followsTheShownSubmissionAndNoOther() {
        SubmissionId first = show(fixture.submit());
        SubmissionId second = fixture.submit();
        write(first, "one");
        window.settle();
        write(second, "elsewhere");
        write(first, "two");
        window.settle();
        assertThat(model.viewport().get().rows())
                .map(model::text)
                .containsExactly(
                        "2026-05-04 10:00:00  INFO   Upload          one",
                        "2026-05-04 10:00:00  INFO   Upload          two");

        show(second);
        assertThat(screen()).containsExactly("elsewhere");
    }

    @Test
    void scrollingUpPausesAndEveryLineCanBeReached() {
        SubmissionId id = show(fixture.submit());
        write(id, numbers(30_000));
        assertThat(screen()).containsExactly("29998", "29999", "30000");

        model.scroll(-2);
        model.scroll(-2);
        write(id, "new");
        assertThat(screen()).containsExactly("29994", "29995", "29996");
        assertThat(model.summary.text().get()).isEqualTo("30,001 lines");
        model.scrollTo(0);
        assertThat(screen()).containsExactly("1", "2", "3");
        model.scrollTo(0.5);
        window.settle();
        model.scroll(1);
        assertThat(screen()).startsWith("15002");
        model.scrollTo(1);
        write(id, "newer");
        assertThat(screen()).containsExactly("30000", "new", "newer");
    }

    @Test
    void aSearchCoversTheWholeLogAndClearingItKeepsTheChosenLineInSight() throws IOException {
        SubmissionId id = show(fixture.submit());
        write(id, "The Needle (.*)\n" + numbers(20_000));
        model.filter().text().set("needle (.*");
        window.settle();
        write(id, "another needle (.*)\nmore hay");
        assertThat(screen()).containsExactly("The Needle (.*)", "another needle (.*)");
        assertThat(model.summary.text().get()).isEqualTo("2 matching lines");
        window.picked = folder.resolve("saved.log");
        model.save();
        model.select(1, false);
        model.filter().regex().set(true);
        assertThat(model.mistake().get()).contains("missing closing )");

        model.filter().clear();

        assertThat(screen()).containsExactly("The Needle (.*)", "1", "2");
        assertThat(Files.readAllLines(window.picked)).hasSize(2);
    }

    @Test
    void theChosenLineStaysInSightWhenTheViewShrinks() {
        model.resize(30);
        write(show(fixture.submit()), numbers(100));
        window.settle();
        model.select(98, false);
        window.settle();

        model.resize(3);

        assertThat(screen()).containsExactly("96", "97", "98");
    }

    @Test
    void aFailedRunOpensAtItsCauseAndStagesAndErrorsCanBeJumpedTo() {
        model.resize(6);
        show(fixture.services.pages().text(Pages.text("failed")).id());
        assertThat(screen()).contains("clean up pipeline due to error=DeploymentError('too slow')");
        assertThat(model.follow().get()).isFalse();
        var copied = new ArrayList<String>();
        model.step(-1, true);
        window.settle();
        model.copy(copied::add);
        model.seekError(1);
        window.settle();
        assertThat(copied).singleElement().asString().hasLineCount(2).contains("mean time", "too slow");

        model.outline(outline -> model.jumpTo(outline.stages().get(1).line()));
        assertThat(screen())
                .startsWith(
                        "Running pipeline stage ISVCDeployer",
                        "Creating inference service acme-old-7b-v12",
                        "Pipeline stage ISVCDeployer completed in 30s");
        model.seekError(1);
        window.settle();
        assertThat(window.notices()).containsExactly("There is no later error among the lines shown.");
        model.filter().source().set("acme-old-7b-v12-mkmlizer");
        assertThat(screen()).hasSize(2).endsWith("Loading 0: 100%|##########| 2/2");
    }
}
