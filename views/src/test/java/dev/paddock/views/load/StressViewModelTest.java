package dev.paddock.views.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.load.StressPlan;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.views.testing.ViewModelTest;
import org.junit.jupiter.api.Test;

class StressViewModelTest extends ViewModelTest {
    @Test
    void showsTheNewestRoundUntilTheUserPicksAnEarlierOne() {
        fixture.startEngine();
        fixture.target.model.failNext(2);
        var model = new StressViewModel(
                window.context,
                fixture.services.loadTests(),
                fixture.services.rounds(),
                window.select(fixture.deploy()).single());
        window.settle();
        assertThat(model.shown().get().number()).isEqualTo(2);
        assertThat(model.shown().get().notes()).isEmpty();

        model.show(model.rounds().getFirst());
        fixture.services
                .loadTests()
                .stress(
                        SubmissionId.parse("tiny_v1"),
                        StressPlan.STANDARD.load().batch(1, 1),
                        _ -> {});
        window.settle();

        assertThat(model.rounds()).hasSize(3);
        assertThat(model.shown().get().notes())
                .isEqualTo("2 × http_error: HTTP 502: <html>Bad Gateway</html> (at /v1/completions).");
    }

    @Test
    void runsAnotherRoundOnRequest() {
        fixture.startEngine();
        var model = new StressViewModel(
                window.context,
                fixture.services.loadTests(),
                fixture.services.rounds(),
                window.select(fixture.deploy()).single());

        model.runRound();
        assertThat(model.running().getValue()).isTrue();
        window.settle();

        assertThat(model.running().getValue()).isFalse();
        assertThat(model.shown().get().number()).isEqualTo(2);
        assertThat(window.notices()).singleElement().asString().startsWith("tiny_v1, round 2: 3 requests, 0 failed");
    }
}
