package dev.paddock.app.cli.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.Shell;
import dev.paddock.app.testing.ShellTest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SampleCommandTest extends ShellTest {
    @Test
    void theSampleIsSeparateSaysWhatItIsAndCannotBeActedOn() {
        shell.ok("submit", "acme/tiny");
        String sample = shell.ok("sample", "--submissions", "30").out().strip();

        Shell.Output listed = shell.ok("--workspace", sample, "list", "--json");
        assertThat(listed.json()).hasSize(30);
        assertThat(listed.err()).contains("sample data");
        String id = listed.json().at("/2/submission_id").asText();
        assertThat(shell.ok("--workspace", sample, "show", id, "--json")
                        .json()
                        .path("celo_rating")
                        .isNumber())
                .isTrue();
        for (List<String> command :
                List.of(List.of("teardown", id, "--yes"), List.of("chat", id, "Hi"), List.of("submit", "acme/tiny"))) {
            assertThat(shell.run(Stream.concat(Stream.of("--workspace", sample), command.stream())
                                    .toArray(String[]::new))
                            .err())
                    .contains("nothing can be run or reached");
        }
        shell.ok("--workspace", sample, "engine", "--until-idle");
        assertThat(shell.ok("--workspace", sample, "list", "--json").json()).isEqualTo(listed.json());
        assertThat(shell.run("--workspace", shell.workspace.toString(), "sample")
                        .err())
                .contains("is a real workspace");
        assertThat(shell.ok("list", "--json").json()).hasSize(1);
    }

    @Test
    void aListOfSeveralBatchesHasTheTablesRowsInItsOrder() {
        String sample = shell.ok("sample", "--submissions", "520").out().strip();
        for (String status : List.of("torndown", "failed", "pending")) {
            assertThat(shell.ok("--workspace", sample, "list", "--json", "--status", status)
                            .json()
                            .findValuesAsText("submission_id"))
                    .isNotEmpty()
                    .isEqualTo(shell.ok("--workspace", sample, "list", "--status", status)
                            .out()
                            .lines()
                            .skip(1)
                            .map(line -> line.split(" +", -1)[0])
                            .toList());
        }
        JsonNode all = shell.ok("--workspace", sample, "list", "--json").json();
        assertThat(all).hasSize(520);
        assertThat(all.at("/6/problem/cause").asText())
                .as("an open run's problem")
                .contains("401");
    }
}
