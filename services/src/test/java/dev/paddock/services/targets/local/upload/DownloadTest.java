package dev.paddock.services.targets.local.upload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.services.source.Hub;
import dev.paddock.services.source.ModelInspector;
import dev.paddock.services.source.ModelSource;
import dev.paddock.services.source.Sources;
import dev.paddock.services.testing.FakeHub;
import dev.paddock.services.testing.LoopbackServer;
import dev.paddock.services.testing.TinyModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadTest {
    @TempDir
    Path folder;

    private Path original;
    private Path copy;
    private FakeHub hub;
    private final List<Progress> progress = new ArrayList<>();

    @BeforeEach
    void open() {
        original = TinyModel.write(folder.resolve("original"));
        copy = folder.resolve("copy");
        hub = new FakeHub(original);
    }

    @AfterEach
    void close() {
        hub.close();
    }

    private ModelSource source(String repository, String revision, String token) {
        return new Hub(Map.of("HF_ENDPOINT", hub.url() + "/", "HF_TOKEN", token)).open(repository, revision);
    }

    private Download plan(ModelSource source) {
        return new Download(
                source,
                source.pin(new ModelInspector(source).describe(null, false).files(), "none", _ -> {}),
                progress::add,
                _ -> {});
    }

    private Download plan() {
        return plan(source(FakeHub.REPOSITORY, "main", ""));
    }

    private void assertCopied() {
        assertThat(copy.toFile().list())
                .containsExactlyInAnyOrder("config.json", "tokenizer.json", "model.safetensors");
        assertThat(copy.resolve("model.safetensors")).hasSameBinaryContentAs(original.resolve("model.safetensors"));
        assertThat(progress.getLast().fraction()).isEqualTo(1);
    }

    @Test
    void aHugeFileIsAskedForInRangesThatHaveAnEnd() throws IOException {
        source(FakeHub.REPOSITORY, "main", "")
                .open(new SourceFile("model.safetensors", 60_000_000_000L, null), 10)
                .close();

        assertThat(hub.requests.getLast()).contains(" bytes=10-1073741833 ");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"RateLimit | \"api\";r=0;t=55 | 55", "Retry-After | 20 | 20", "Retry-After | 86400 | 300"})
    void aRateLimitIsWaitedOutForAsLongAsTheHubAsks(String header, String value, int seconds) {
        hub.limitOnce(FakeHub.REPOSITORY, header, value);

        assertThat(assertThrows(StageException.class, this::plan).outcome())
                .isInstanceOfSatisfying(
                        Outcome.Waiting.class,
                        waiting -> assertThat(waiting.pause()).hasSeconds(seconds));
    }

    @Test
    void fetchesOnlyTheNeededFilesOfThePinnedCommit() throws IOException {
        Files.writeString(original.resolve("pytorch_model.bin"), "a pickle");
        Files.writeString(original.resolve("modeling.py"), "code");

        plan().into(copy);

        assertCopied();
        assertThat(hub.requests)
                .filteredOn(request -> request.contains("/resolve/"))
                .allMatch(request -> request.contains(FakeHub.COMMIT));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void resumesAPartialFileWhetherOrNotTheServerTakesRanges(boolean ignoresRanges) throws IOException {
        hub.ignoresRanges = ignoresRanges;
        Files.write(
                Files.createDirectory(copy).resolve("model.safetensors.part"),
                Arrays.copyOf(Files.readAllBytes(original.resolve("model.safetensors")), 1234));

        plan().into(copy);

        assertCopied();
        assertThat(hub.requests.getLast()).contains("bytes=1234-");
    }

    @Test
    void reconnectsForAsLongAsItMakesProgress() throws IOException {
        hub.breakAfter = 60_000;

        plan().into(copy);

        assertCopied();
        assertThat(hub.requests).anyMatch(request -> request.contains("bytes=240000-"));
    }

    @Test
    void discardsAFileThatFailsItsChecksum() {
        Download download = plan();
        hub.corrupts = true;

        assertThatThrownBy(() -> download.into(copy)).hasMessageContaining("config.json does not match its checksum");
        assertThat(copy).isEmptyDirectory();
    }

    @Test
    void aFolderThatChangedAfterItsCheckIsRefused() throws IOException {
        Download download = plan(new Sources(null).open(original.toString(), null));
        byte[] weights = Files.readAllBytes(original.resolve("model.safetensors"));
        weights[weights.length - 1]++;
        Files.write(original.resolve("model.safetensors"), weights);

        assertThatThrownBy(() -> download.into(copy))
                .hasMessageContaining("model.safetensors has changed since it was checked");
    }

    @Test
    void aGatedRepositoryOpensWithTheRightToken() throws IOException {
        hub.gatedToken = "approved";

        plan(source(FakeHub.REPOSITORY, "main", "approved")).into(copy);

        assertCopied();
    }

    @ParameterizedTest
    @CsvSource({
        "acme/other, main, '',      ,         Failed,  'does not exist on the Hub, or is private'",
        "acme/tiny,  v9,   '',      ,         Failed,  no such branch",
        "acme/tiny,  main, '',      approved, Failed,  is gated.",
        "acme/tiny,  main, someone, approved, Failed,  has no access",
        "acme/tiny,  main, expired, ,         Blocked, rejected HF_TOKEN"
    })
    void eachRefusalHasItsCause(
            String repository, String revision, String token, String gate, String outcome, String cause) {
        hub.gatedToken = gate;

        var refusal = catchThrowableOfType(StageException.class, () -> source(repository, revision, token));

        assertThat(refusal.outcome().getClass().getSimpleName()).isEqualTo(outcome);
        assertThat(refusal.outcome().problem().cause()).contains(cause);
    }

    @Test
    void aHubThatIsDownIsWorthAnotherTry() {
        hub.on("/api/models/acme/busy", exchange -> LoopbackServer.reply(exchange, 503, ""));

        assertThat(catchThrowableOfType(StageException.class, () -> source("acme/busy", "main", ""))
                        .outcome())
                .isInstanceOf(Outcome.Retry.class);
    }

    @Test
    void aPathThatLeavesTheRepositoryIsNeverListed() {
        assertThat(source(FakeHub.REPOSITORY, "main", "").files())
                .map(SourceFile::path)
                .containsExactly("config.json", "model.safetensors", "tokenizer.json");
    }
}
