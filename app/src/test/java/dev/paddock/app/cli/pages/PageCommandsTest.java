package dev.paddock.app.cli.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.Shell;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.testing.Pages;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class PageCommandsTest extends ShellTest {
    @Test
    void importsABatchWithABadFileAndThenReadsExportsAndResubmits() throws IOException {
        Files.writeString(folder.resolve("page.txt"), Pages.text("deployed"));
        Files.writeString(folder.resolve("notes.txt"), "No page");

        Shell.Output batch = shell.run("import", "notes.txt", "page.txt", "--json");

        assertThat(batch.code()).isEqualTo(2);
        assertThat(batch.json().findValuesAsText("result")).containsExactly("refused", "imported");
        JsonNode shown = shell.ok("show", Pages.ID, "--json").json();
        assertThat(shown.at("/stages/0/duration_s").asDouble()).isEqualTo(61.25);
        assertThat(shown.at("/stress_rounds/0/percentiles/99").asDouble()).isEqualTo(10.9);
        assertThat(shell.ok("show", Pages.ID).out()).contains("Batch size", "0.700", "1.40 s", "not scored");
        assertThat(shell.ok("leaderboard", "--json").json().findValuesAsText("pool"))
                .containsExactly("reported");
        assertThat(shell.ok("logs", Pages.ID, "--regex", "--grep", "in \\d+s$").out())
                .hasLineCount(1)
                .contains("ISVCDeployer");
        assertThat(shell.run("teardown", Pages.ID, "--yes").err()).contains("owns nothing");
        assertThat(shell.ok("resubmit", Pages.ID, "--dry-run").err()).contains("platform: mkml → vllm");

        shell.ok("export", "page", Pages.ID, "--out", "again.txt");
        shell.ok("export", "bundle", Pages.ID);
        assertThat(shell.ok("import", "again.txt").out()).startsWith(Pages.ID + " unchanged");
        assertThat(folder.resolve(Pages.ID + "-incident.zip")).isNotEmptyFile();
    }
}
