package dev.paddock.app.cli.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.app.testing.ShellTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HandoverCommandTest extends ShellTest {

    @BeforeEach
    void fill() {
        shell.ok("--workspace", shell.workspace.toString(), "sample", "--submissions", "20");
    }

    private String canary() {
        return shell.ok("list", "--filter", "tag:canary", "--json")
                .json()
                .get(0)
                .path("submission_id")
                .asText();
    }

    @Test
    void aHandoverTellsWhatIsOpenWhatFiredWhatChangedAndTheNotesAsText() {
        String id = canary();
        shell.ok("note", id, "Watch [this](http://127.0.0.1/)\n# <b>closely</b>");

        String markdown = shell.ok("handover", "--since", "1h").out();

        assertThat(markdown.lines().filter(line -> line.startsWith("#")))
                .containsExactly(
                        "# Handover",
                        "## Still open",
                        "## Notes",
                        "## Alerts that fired",
                        "## Endpoints",
                        "## What changed");
        assertThat(markdown)
                .contains(
                        "not answering on (sample) for ",
                        "The rollout of " + id + " is running",
                        "**" + id + "**: Watch \\[this\\](http://127.0.0.1/) # \\<b\\>closely\\</b\\> (",
                        ", firing. Its load is close",
                        "rollout started, by chat-team")
                .doesNotContain("endpoint created");
        assertThat(shell.ok("handover", "--target", "local").out()).contains("Nothing is open.", "Nobody left a note.");
        assertThat(shell.run("handover", "--target", "nowhere").err()).contains("There is no target nowhere");
        assertThat(shell.run("note", id, " ").err()).contains("from 1 to 4,000");
    }

    @Test
    void tagsAreAddedRemovedAndListedBy() {
        String id = canary();
        assertThat(shell.ok("tag", id, "Team-A,urgent").out().lines()).containsExactly("canary", "team-a", "urgent");
        assertThat(shell.ok("tag", id, "--remove", "urgent").out().lines()).containsExactly("canary", "team-a");
        assertThat(shell.run("tag", id, "fine", "a:b").err()).contains("is not a valid tag");
        assertThat(shell.ok("list", "--filter", "tag:team-a endpoint:chat-prod quantization:fp8", "--json")
                        .json())
                .singleElement()
                .satisfies(one -> assertThat(one.path("tags")).hasToString("[\"canary\",\"team-a\"]"));
        assertThat(shell.ok("list", "--target", "local", "--json").json()).isEmpty();
    }

    @Test
    void logsHaveDatesAndAreCutByTimeAndByCountAndSearchedTogether() {
        String id = canary();
        List<String> all = shell.ok("logs", id).out().lines().toList();
        assertThat(all).hasSize(10).allMatch(line -> line.matches("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d  .*"));
        assertThat(shell.ok("logs", id, "--tail", "3").out().lines()).isEqualTo(all.subList(7, 10));
        assertThat(shell.ok("logs", id, "--tail", "1", "--grep", "started")
                        .out()
                        .lines())
                .containsExactly(all.get(8));
        assertThat(shell.ok("logs", id, "--tail", "0").out()).isEmpty();
        assertThat(shell.ok("logs", id, "--since", "1h").out()).isEmpty();
        assertThat(shell.ok("logs", id, "--since", "2d").out().lines()).isEqualTo(all);

        assertThat(shell.ok("logs", "--grep", "cuda error", "--since", "1h")
                        .out()
                        .lines())
                .singleElement()
                .asString()
                .startsWith("sample-");
        assertThat(shell.ok("logs", "--grep", "cuda error", "--since", "1m").out())
                .isEmpty();
        assertThat(shell.run("logs").err()).contains("Name a submission");
    }

    @Test
    void theSampleAgreesWithItself() {
        String id = canary();
        double score = shell.ok("show", id, "--json")
                .json()
                .path("family_friendly_score")
                .asDouble();
        assertThat(shell.ok("flagged", id, "--json").json()).hasSize((int) Math.round(5000 * (1 - score)));
        assertThat(shell.ok("cluster").out()).contains("H100", "CrashLoopBackOff");
    }
}
