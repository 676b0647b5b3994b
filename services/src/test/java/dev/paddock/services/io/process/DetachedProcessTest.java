package dev.paddock.services.io.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.services.io.Json;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.testing.TestWorkspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DetachedProcessTest {
    @TempDir
    Path folder;

    private DetachedProcess process;

    @BeforeEach
    void name() {
        process = new DetachedProcess(folder.resolve("servers/one"));
    }

    @AfterEach
    void remove() {
        process.remove();
    }

    private static Launch shell(String script) {
        return new Launch(List.of("/bin/sh", "-c", script), Map.of("PATH", "/usr/bin:/bin"));
    }

    private ProcessId printedChild() throws IOException {
        TestWorkspace.eventually()
                .until(() -> Files.readString(process.output()).endsWith("\n"));
        return ProcessId.of(Long.parseLong(Files.readString(process.output()).strip()))
                .orElseThrow();
    }

    @Test
    void startingTwiceStartsOne() {
        var starts = new AtomicInteger();

        IntStream.range(0, 8)
                .parallel()
                .forEach(_ -> process.start(() -> {
                    starts.incrementAndGet();
                    return shell("exec sleep 600");
                }));

        assertThat(starts).hasValue(1);
        assertThat(process.id().orElseThrow().ended()).isFalse();
    }

    @Test
    void aProgramWhoseIdCannotBeRecordedNeverRuns() {
        Path marker = folder.resolve("ran");

        assertThatThrownBy(() -> process.start(() -> {
                    assertThat(process.folder().resolve("process.json").toFile().mkdir())
                            .isTrue();
                    return shell("touch '" + marker + "'");
                }))
                .isInstanceOf(UncheckedIOException.class);

        TestWorkspace.eventually()
                .until(() -> ProcessHandle.current()
                        .children()
                        .noneMatch(
                                child -> child.info().commandLine().orElse("").contains(marker.toString())));
        assertThat(marker).doesNotExist();
        SafeFiles.deleteTree(process.folder());
    }

    @Test
    void removalEndsItsChildrenEvenIfTheyIgnoreTheRequest() throws IOException {
        process.start(() -> shell("trap '' TERM; sleep 600 & echo $!; wait"));
        ProcessId child = printedChild();

        process.remove();

        assertThat(child.ended()).isTrue();
        assertThat(process.folder()).doesNotExist();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void removalEndsTheWorkersThatADeadServerLeftBehind() throws IOException {
        process.start(() -> shell("sleep 600 & echo $!"));
        ProcessId worker = printedChild();
        TestWorkspace.eventually().until(process.id().orElseThrow()::ended);

        process.remove();

        assertThat(worker.ended()).isTrue();
    }

    @Test
    void aReusedPidIsNotTakenForOurProcess() throws IOException {
        Process stranger = new ProcessBuilder("sleep", "600").start();
        try {
            Json.writeFile(
                    Files.createDirectories(process.folder()).resolve("process.json"),
                    new ProcessId(ProcessId.current().host(), stranger.pid(), "before the restart"));
            assertThat(process.id().orElseThrow().ended()).isTrue();

            process.remove();

            assertThat(stranger.isAlive()).isTrue();
            assertThat(process.folder()).doesNotExist();
        } finally {
            stranger.destroyForcibly();
        }
    }
}
