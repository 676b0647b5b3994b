package dev.paddock.app.cli.submission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.testing.FakeHub;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ResubmitTest extends ShellTest {
    private static final String NEWER = "ab".repeat(20);

    private String history(String id) {
        return shell.ok("show", id, "--json").json().path("history").toString();
    }

    @Test
    void aCommitThatHasMovedIsAnnouncedHoweverLateAndCanBeKept() throws IOException {
        shell.settings("local: {stress_requests: 1, profile: manual}");
        shell.ok("submit", FakeHub.REPOSITORY, "--set", "generation_params.repetition_penalty=1.2", "--wait");
        shell.ok("resubmit", ID);
        assertThat(history("acme-tiny_v2")).contains("unchanged");
        shell.hub.head = NEWER;
        String change = "commit: " + FakeHub.COMMIT + " → " + NEWER;

        assertThat(shell.ok("retry", "acme-tiny_v2", "--wait").err()).contains(change);
        assertThat(history("acme-tiny_v2")).contains("source changed", change);

        assertThat(shell.ok("resubmit", ID).err()).contains("Changed from " + ID + ": " + change);
        assertThat(history("acme-tiny_v3")).contains(change);

        assertThat(shell.ok("resubmit", ID, "--same-commit", "--wait").err())
                .contains("Reusing the weights")
                .doesNotContain(NEWER);
        assertThat(shell.run("resubmit", ID, "--same-commit", "--set", "revision=next")
                        .err())
                .contains("Choose one of the two");
        assertThat(shell.run("resubmit", "acme-tiny_v3", "--same-commit").err()).contains("has no commit to keep");
    }
}
