package dev.paddock.services.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.fields.Documents;
import dev.paddock.services.io.DocumentFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
    @TempDir
    Path folder;

    @Test
    void theSettingsFileShowsTheRealDefaults() throws IOException {
        Settings defaults = Workspace.open(null, Map.of("PADDOCK_WORKSPACE", folder.toString()))
                .settings();
        Path file = folder.resolve("settings.yaml");

        Files.writeString(file, Files.readString(file).replaceAll("(?m)^  # ", "  "));

        assertThat(Documents.flatten(DocumentFiles.read(file))).hasSize(14);
        assertThat(Workspace.open(folder, Map.of()).settings()).isEqualTo(defaults);
    }

    @Test
    void aMistakeInTheSettingsNamesTheFileAndTheKey() throws IOException {
        Files.writeString(folder.resolve("settings.yaml"), "local:\n  max_paralel_runs: 4\n");

        assertThatThrownBy(() -> Workspace.open(folder, Map.of()))
                .hasMessageContainingAll("settings.yaml", "did you mean local.max_parallel_runs?");
    }

    @Test
    void whatIsSavedFromTheFormReadsBackTheSameAndAMistakeWritesNothing() {
        SettingsFile file = Workspace.open(folder, Map.of()).settingsFile();
        var values = Map.of("local.vllm", "/opt/a: b #c\"", "engine.clusters", "no", "local.gate_p95_s", "4");
        file.save(values);
        assertThatThrownBy(
                        () -> file.save(Map.of("database", "postgresql://lee:pw@db/x", "local.stress_requests", "0")))
                .hasMessageContainingAll("database", "local.stress_requests");
        assertThat(file.values()).isEqualTo(values);
        assertThat(Workspace.open(folder, Map.of()).settings().worksOnClusters())
                .isFalse();
    }
}
