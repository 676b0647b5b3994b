package dev.paddock.views.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.views.testing.ViewModelTest;
import java.io.IOException;
import java.nio.file.Files;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class LoadViewModelTest extends ViewModelTest {
    private LoadViewModel model() {
        var model = new LoadViewModel(
                window.context,
                fixture.services.submissions(),
                fixture.services.loadExports(),
                fixture.services.loadTests(),
                new SimpleBooleanProperty(true));
        model.form.field("requests").set("4");
        return model;
    }

    @Test
    void aUrlsRoundIsShownAndExported() throws IOException {
        LoadViewModel model = model();
        model.url.set(fixture.target.model.url());
        fixture.target.model.failNext(1);
        model.start();
        window.settle();
        assertThat(model.shown().getValue().progress()).isEqualTo("4 of 4 · 1 failed");
        window.picked = fixture.folder.resolve("round.csv");
        model.export(false);
        window.settle();
        assertThat(Files.readAllLines(window.picked)).hasSize(5);
    }

    @Test
    void aSubmissionKeepsItsRoundAndRefusesWhatItCannotServe() {
        fixture.startEngine();
        SubmissionId id = fixture.deploy();
        LoadViewModel model = model();
        model.aimAt(id);
        model.start();
        window.settle();
        assertThat(model.title().getValue()).isEqualTo("tiny_v1, kept as round 2");
        model.form.field("prompt_tokens").set("5000");
        model.start();
        window.settle();
        assertThat(window.notices()).singleElement().asString().contains("1024 input");
        assertThat(fixture.services.rounds().roundHeadings(id)).hasSize(2);
        assertThat(model.running().getValue()).isFalse();
    }

    @Test
    void theDestinationsAreThoseOnTheHeadersTargetAndTheChosenOne() {
        fixture.startEngine();
        SubmissionId chosen = fixture.deploy();
        fixture.deploy();
        LoadViewModel model = model();
        model.aimAt(chosen);
        window.settle();
        assertThat(model.destinations()).hasSize(3);
        window.context.scope().set("prod");
        window.settle();
        assertThat(model.destinations()).hasSize(2).contains(chosen.toString());
    }
}
