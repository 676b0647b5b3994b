package dev.paddock.views.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.engine.Engine;
import dev.paddock.views.testing.ViewModelTest;
import org.junit.jupiter.api.Test;

class ProfileViewModelTest extends ViewModelTest {
    @Test
    void goesFromNoProfileToTheGpusThatARateNeeds() {
        target.gpus = 2;
        Engine engine = fixture.startEngine();
        SubmissionId id = fixture.deploy();
        engine.close();
        var profile = new ProfileViewModel(
                window.context,
                fixture.services.profiles(),
                fixture.services.actions(),
                window.select(id).single());
        window.settle();
        assertThat(profile.points().getValue()).isEmpty();

        profile.form.field("batch_sizes").set("1, 2");
        profile.start();
        window.settle();
        assertThat(profile.summary().getValue()).startsWith("Queued");

        fixture.startEngine();
        fixture.followUp(id);
        window.settle();
        assertThat(profile.points().getValue()).map(ProfilePoint::batchSize).containsExactly(1, 2);
        profile.rate.set("0.01");
        assertThat(profile.need().getValue()).contains("2 GPUs in 1 replica");
        profile.rate.set("many");
        assertThat(profile.need().getValue()).startsWith("Type a number");
    }
}
