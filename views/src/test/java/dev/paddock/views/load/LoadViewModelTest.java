package dev.paddock.views.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.submission.SubmissionId;
import dev.paddock.views.testing.DeskTest;
import java.io.IOException;
import java.nio.file.Files;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class LoadViewModelTest extends DeskTest {
    private LoadViewModel model() {
        var model = new LoadViewModel(desk.context, new SimpleBooleanProperty(true));
        model.form.field("requests").set("4");
        return model;
    }

    @Test
    void aUrlsRoundIsShownAndExported() throws IOException {
        LoadViewModel model = model();
        model.url.set(bench.target.model.url());
        bench.target.model.failNext(1);
        model.start();
        desk.settle();
        assertThat(model.shown().getValue().progress()).isEqualTo("4 of 4 · 1 failed");
        desk.picked = bench.folder.resolve("round.csv");
        model.export(false);
        desk.settle();
        assertThat(Files.readAllLines(desk.picked)).hasSize(5);
    }

    @Test
    void aSubmissionKeepsItsRoundAndRefusesWhatItCannotServe() {
        bench.startEngine();
        SubmissionId id = bench.deploy();
        LoadViewModel model = model();
        model.aimAt(id);
        model.start();
        desk.settle();
        assertThat(model.title().getValue()).isEqualTo("tiny_v1, kept as round 2");
        model.form.field("prompt_tokens").set("5000");
        model.start();
        desk.settle();
        assertThat(desk.notices()).singleElement().asString().contains("1024 input");
        assertThat(bench.operations.queries().roundHeadings(id)).hasSize(2);
        assertThat(model.running().getValue()).isFalse();
    }
}
