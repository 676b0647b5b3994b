package dev.paddock.views.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.profile.ProfilePoint;
import dev.paddock.model.submission.SubmissionId;
import dev.paddock.services.engine.Engine;
import dev.paddock.views.testing.DeskTest;
import org.junit.jupiter.api.Test;

class ProfileViewModelTest extends DeskTest {
    @Test
    void goesFromNoProfileToTheGpusThatARateNeeds() {
        target.gpus = 2;
        Engine engine = bench.startEngine();
        SubmissionId id = bench.deploy();
        engine.close();
        var profile = new ProfileViewModel(desk.context, desk.select(id).single());
        desk.settle();
        assertThat(profile.points().getValue()).isEmpty();

        profile.form.field("batch_sizes").set("1, 2");
        profile.start();
        desk.settle();
        assertThat(profile.summary().getValue()).startsWith("Queued");

        bench.startEngine();
        bench.followUp(id);
        desk.settle();
        assertThat(profile.points().getValue()).map(ProfilePoint::batchSize).containsExactly(1, 2);
        profile.rate.set("0.01");
        assertThat(profile.need().getValue()).contains("2 GPUs in 1 replica");
        profile.rate.set("many");
        assertThat(profile.need().getValue()).startsWith("Type a number");
    }
}
