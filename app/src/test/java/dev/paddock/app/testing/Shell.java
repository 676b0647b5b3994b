package dev.paddock.app.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.CommandLineApp;
import dev.paddock.app.cli.Terminal;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.testing.FakeHub;
import dev.paddock.services.testing.Leftovers;
import dev.paddock.services.testing.TinyModel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs commands in this process, on a workspace of their own, with real jobs and servers. */
public final class Shell implements AutoCloseable {
    public record Output(int code, String out, String err) {
        public JsonNode json() {
            return Json.read(out, JsonNode.class);
        }
    }

    public final Path workspace;
    public final Path model;
    public final FakeHub hub;
    /** It has no PATH to anything, so that a vllm installed on this computer is not picked up. */
    public final Map<String, String> environment = new HashMap<>();
    /** What is typed at a question; null for no terminal. */
    public String answer;

    private final Path folder;

    public Shell(Path folder) {
        this.folder = folder;
        workspace = folder.resolve("work space");
        model = TinyModel.write(folder.resolve("tiny"));
        hub = new FakeHub(model);
        environment.putAll(hub.environment());
        environment.put("PADDOCK_WORKSPACE", workspace.toString());
    }

    public void settings(String yaml) throws IOException {
        Files.writeString(Files.createDirectories(workspace).resolve("settings.yaml"), yaml);
    }

    public Output run(String... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        int code = CommandLineApp.run(
                args,
                new Terminal(new PrintWriter(out), new PrintWriter(err), answer == null ? null : () -> answer),
                environment,
                folder);
        assertThat(err.toString()).doesNotContain("\tat ", "Unexpected error");
        return new Output(code, out.toString(), err.toString());
    }

    public Output ok(String... args) {
        Output result = run(args);
        assertThat(result.code()).as(result.err()).isZero();
        return result;
    }

    /** Starts a main class in a process of its own, with its output in {@code output}. */
    public Process spawn(Class<?> main, Path output, String... args) throws IOException {
        Launch launch = Launch.java(
                List.of("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1"),
                main,
                List.of(args),
                environment);
        var builder =
                new ProcessBuilder(launch.command()).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().clear();
        builder.environment().putAll(launch.environment());
        return builder.start();
    }

    @Override
    public void close() {
        Leftovers.end(workspace);
        hub.close();
    }
}
