package dev.paddock.views.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.log.LogLine;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.store.Journal;
import dev.paddock.views.testing.DeskTest;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.Test;

class LogViewModelTest extends DeskTest {
    private final ObjectProperty<SubmissionId> shown = new SimpleObjectProperty<>();

    private void write(SubmissionId id, String text) {
        Journal.of(id, bench.store, "Upload").info(text);
    }

    @Test
    void followsTheShownSubmissionAndNoOther() {
        SubmissionId first = bench.submit();
        SubmissionId second = bench.submit();
        var model = new LogViewModel(desk.context, shown);
        shown.set(first);
        write(first, "one");
        desk.settle();

        write(second, "elsewhere");
        write(first, "two");
        desk.settle();
        assertThat(model.lines())
                .map(model::text)
                .containsExactly("10:00:00  INFO   Upload          one", "10:00:00  INFO   Upload          two");

        shown.set(second);
        desk.settle();
        assertThat(model.lines()).map(LogLine::text).containsExactly("elsewhere");
    }

    @Test
    void showsTheEndOfALongLogAndSaysSoButSearchesAllOfIt() {
        SubmissionId id = bench.submit();
        write(id, "The Needle (.*)\n" + "hay\n".repeat(LogViewModel.MAX_LINES));
        shown.set(id);
        var model = new LogViewModel(desk.context, shown);
        desk.settle();
        assertThat(model.lines()).hasSize(LogViewModel.MAX_LINES);
        assertThat(model.summary().get()).startsWith("20,001 lines; the last 20,000 lines shown");

        model.search().set("needle (.*");
        desk.settle();
        write(id, "another needle (.*)\nmore hay");
        desk.settle();

        assertThat(model.lines()).map(LogLine::sequence).containsExactly(1L, 20_002L);
        assertThat(model.summary().get()).isEqualTo("2 matching lines");
    }
}
