package dev.paddock.views.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.load.compare.Change;
import dev.paddock.model.load.compare.Comparison;
import dev.paddock.model.load.compare.Measure;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.load.StressTable;
import dev.paddock.views.testing.ViewModelTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class CompareViewModelTest extends ViewModelTest {
    private CompareViewModel open(SubmissionId id) {
        var model = new CompareViewModel(
                window.context,
                fixture.services.submissions(),
                fixture.services.rounds(),
                fixture.services.loadExports(),
                fixture.services.loadTests(),
                new SimpleBooleanProperty(true));
        model.open(List.of(id));
        window.settle();
        return model;
    }

    private void addRound(SubmissionId id, int concurrency, double seconds) {
        List<Sample> samples = IntStream.rangeClosed(1, 30)
                .mapToObj(i -> new Sample(
                        i, Instant.ofEpochSecond(i), seconds + i / 1000.0, Sample.Outcome.OK, 200, null, null, null))
                .toList();
        fixture.store.update(tx -> new StressTable(tx)
                .add(
                        id,
                        new StressTable(tx).begin(id, StressPlan.STANDARD.load().batch(concurrency, 30)),
                        samples));
    }

    private static Map<Measure, Change.Verdict> verdicts(CompareViewModel model) {
        return model.changes().getValue().stream().collect(Collectors.toMap(Change::measure, Change::verdict));
    }

    @Test
    void aNewVersionIsSetAgainstTheLast() throws IOException {
        SubmissionId before = fixture.submit();
        SubmissionId after = fixture.submit(Map.of("model_name", "<b>new</b>"));
        addRound(before, 1, 1);
        addRound(after, 1, 2);
        fixture.importCounts(before + "," + after + ",100,300");
        CompareViewModel model = open(after);
        assertThat(verdicts(model))
                .containsAllEntriesOf(Map.of(
                        Measure.P50,
                        Change.Verdict.WORSE,
                        Measure.P95,
                        Change.Verdict.TOO_FEW,
                        Measure.FAILURES,
                        Change.Verdict.UNCLEAR,
                        Measure.RATING,
                        Change.Verdict.BETTER,
                        Measure.SAFETY,
                        Change.Verdict.MISSING));
        assertThat(model.differences().getValue())
                .map(Comparison.Difference::key)
                .containsExactly("model_name");
        window.picked = fixture.folder.resolve("report.html");
        model.saveReport();
        window.settle();
        assertThat(Files.readString(window.picked))
                .contains("<svg", "&lt;b&gt;new", "too few samples to tell")
                .doesNotContain("<b>", "<script", "src=", "href=");
        model.makeBaseline(1);
        window.settle();
        assertThat(verdicts(model)).containsEntry(Measure.P50, Change.Verdict.BETTER);
    }

    @Test
    void roundsUnderDifferentLoadsGetNoVerdict() {
        SubmissionId id = fixture.submit();
        addRound(id, 1, 1);
        addRound(id, 8, 2);
        CompareViewModel model = open(id);
        assertThat(model.names().getValue()).containsExactly("tiny_v1:1", "tiny_v1:2");
        assertThat(verdicts(model))
                .containsEntry(Measure.P50, Change.Verdict.NOT_COMPARABLE)
                .doesNotContainKey(Measure.RATING);
        assertThat(model.warnings().getValue()).contains("another load");
    }
}
