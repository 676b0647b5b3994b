package dev.paddock.app.team;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.Services;
import dev.paddock.services.db.StoreException;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.submission.Resubmissions;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.targets.setup.TargetSetup;
import dev.paddock.services.testing.FakeCluster;
import dev.paddock.services.testing.Kubeconfigs;
import dev.paddock.services.testing.TestPostgres;
import dev.paddock.services.testing.TestWorkspace;
import dev.paddock.services.testing.TinyModel;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** Real {@code paddock engine} processes on one PostgreSQL store and one {@link FileCluster}, and a client of their API. */
final class Fleet implements AutoCloseable {
    private static final Pattern URL = Pattern.compile("The API is at (\\S+)\\n");
    private static final OkHttpClient HTTP = new OkHttpClient.Builder()
            .callTimeout(Duration.ofSeconds(5))
            .connectionPool(new ConnectionPool(256, 10, TimeUnit.SECONDS))
            .build();

    record Creation(String name, long at, long readyAt) {}

    final Paddock console;
    final String address = TestPostgres.fresh();

    private final Path folder;
    private final int jobSeconds;
    private final String token;
    private final Map<Integer, Process> engines = new ConcurrentHashMap<>();
    private final Map<Integer, String> urls = new ConcurrentHashMap<>();

    private SlowLink link;
    private Process remote;

    Fleet(Path folder, int jobSeconds) throws IOException {
        this.folder = folder;
        this.jobSeconds = jobSeconds;
        for (String part : List.of("resources", "ledger", "ended")) {
            Files.createDirectory(folder.resolve(part));
        }
        TinyModel.write(folder.resolve("model"));
        Path kubeconfig = Kubeconfigs.write(folder.resolve("kubeconfig"), "http://127.0.0.1:1", "unused");
        console = new Paddock(workspace("console", address), Map.of("KUBECONFIG", kubeconfig.toString()));
        TargetSetup targets = console.services().targets();
        for (String name : List.of(FakeCluster.NAME, FileCluster.REMOTE)) {
            targets.add(targets.forms()
                    .read(
                            name,
                            Map.of(
                                    "context",
                                    Kubeconfigs.CONTEXT,
                                    "namespace",
                                    name,
                                    "bucket",
                                    "weights",
                                    "worker_image",
                                    "worker:1")));
        }
        targets.setDefault(FakeCluster.NAME);
        token = console.services()
                .tokens()
                .create("drill", Map.of("role", "admin", "rate", "100000"))
                .secret();
    }

    /** @param computer a new one knows nothing of the processes before it, and must wait for their leases */
    Process start(int slot, String computer) throws IOException {
        Path output = Files.createTempFile(folder, "engine", ".txt");
        Process engine = spawn(
                List.of(),
                FileCluster.class,
                output,
                "--workspace",
                workspace(computer, address).toString(),
                "engine",
                "--listen",
                "127.0.0.1:0");
        engines.put(slot, engine);
        urls.put(
                slot,
                TestWorkspace.eventually()
                        .until(
                                () -> {
                                    assertThat(engine.isAlive())
                                            .as(Files.readString(output))
                                            .isTrue();
                                    return URL.matcher(Files.readString(output))
                                            .results()
                                            .findFirst();
                                },
                                Optional::isPresent)
                        .orElseThrow()
                        .group(1));
        // It listens before it has read the store, and an engine that cannot do that at its start gives up.
        TestWorkspace.eventually().until(() -> {
            assertThat(engine.isAlive()).as(Files.readString(output)).isTrue();
            return Files.readString(output).contains("The engine is running on");
        });
        return engine;
    }

    /**
     * Starts a {@link RemoteConsole} 80 ms from the database. It has the lowest priority, because it stands for another computer.
     *
     * @return its output
     */
    Path startRemoteConsole(int pages, boolean submits) throws IOException {
        link = new SlowLink(address, Duration.ofMillis(80));
        Path output = folder.resolve("remote.txt");
        remote = spawn(
                List.of("nice", "-n", "19"),
                RemoteConsole.class,
                output,
                workspace("remote", link.address()).toString(),
                String.valueOf(pages),
                String.valueOf(submits));
        TestWorkspace.eventually().until(() -> {
            assertThat(remote.isAlive()).as(Files.readString(output)).isTrue();
            return Files.readString(output).contains(RemoteConsole.WORKING);
        });
        return output;
    }

    Process remoteConsole() {
        return remote;
    }

    Process engine(int slot) {
        return engines.get(slot);
    }

    /** Sends it to one engine after another, as a client should, until one acknowledges it. */
    JsonNode post(int firstSlot, String path, Map<String, String> body, String key) {
        for (int slot = firstSlot; ; slot++) {
            Request request = new Request.Builder()
                    .url(urls.get(slot % urls.size()) + path)
                    .header("Authorization", "Bearer " + token)
                    .header("Idempotency-Key", key)
                    .post(RequestBody.create(Json.write(body).getBytes(UTF_8)))
                    .build();
            try (Response response = HTTP.newCall(request).execute()) {
                String text = response.body().string();
                if (response.code() != 503) {
                    assertThat(response.isSuccessful()).as(text).isTrue();
                    return Json.read(text, JsonNode.class);
                }
            } catch (IOException e) {
                Pause.checkCancelled();
            }
            Pause.of(Duration.ofMillis(100));
        }
    }

    SubmissionId submit(int number) {
        return SubmissionId.parse(
                post(number, "/models/submit", Map.of("model_repo", "acme/m" + number), "key" + number)
                        .path("submission_id")
                        .asText());
    }

    /** From the console, which tries again through an outage unless it finds that its commit went through. */
    SubmissionId share(SubmissionId with) {
        Services services = console.services();
        return TestWorkspace.eventually()
                .ignoreException(StoreException.class)
                .until(
                        () -> {
                            Submission host = services.submissions().state(with).submission();
                            return host.sharesWith().isEmpty()
                                    ? services.resubmissions()
                                            .submit(
                                                    new Resubmissions.Plan(
                                                            host,
                                                            services.submitter()
                                                                    .draft(
                                                                            host.spec()
                                                                                    .toDocument(),
                                                                            host.target()),
                                                            null,
                                                            null),
                                                    false,
                                                    true)
                                    : host.sharesWith().getFirst();
                        },
                        Objects::nonNull);
    }

    void vote(int number, SubmissionId a, SubmissionId b) {
        post(
                number,
                "/battles",
                Map.of(
                        "battle_id",
                        "vote" + number,
                        "model_a",
                        a.toString(),
                        "model_b",
                        b.toString(),
                        "winner",
                        number % 3 == 0 ? "model_a" : "model_b"),
                "-");
    }

    long votes() {
        return TestPostgres.jdbi(address)
                .withHandle(sql -> sql.select("SELECT count(*) FROM battles")
                        .mapTo(long.class)
                        .one());
    }

    List<SubmissionState> settle() {
        return TestWorkspace.eventually()
                .atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofSeconds(2))
                .ignoreException(StoreException.class)
                .until(
                        () -> console.services()
                                .submissions()
                                .page(SubmissionQuery.ALL.matching("acme/m", null))
                                .rows(),
                        states -> states.stream()
                                .allMatch(state -> state.nextRun().isEmpty()));
    }

    List<String> resources() {
        return List.of(folder.resolve("resources").toFile().list());
    }

    List<Creation> ledger() {
        return Stream.of(folder.resolve("ledger").toFile().list())
                .map(line -> line.split(" ", -1))
                .map(words -> new Creation(words[0], Long.parseLong(words[1]), Long.parseLong(words[2])))
                .toList();
    }

    @Override
    public void close() throws IOException {
        Stream.concat(engines.values().stream(), Stream.ofNullable(remote))
                .forEach(process -> process.destroyForcibly().onExit().join());
        if (link != null) {
            link.close();
        }
        console.close();
    }

    private Process spawn(List<String> prefix, Class<?> main, Path output, String... arguments) throws IOException {
        Launch launch = Launch.java(
                List.of(
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:+UseSerialGC",
                        "-Xmx512m",
                        "-XX:+ExitOnOutOfMemoryError"),
                main,
                Stream.concat(Stream.of(folder.toString(), String.valueOf(jobSeconds)), Stream.of(arguments))
                        .toList(),
                Map.of());
        var builder = new ProcessBuilder(Stream.concat(prefix.stream(), launch.command().stream())
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().putAll(launch.environment());
        return builder.start();
    }

    private Path workspace(String computer, String database) throws IOException {
        Path workspace = Files.createDirectories(folder.resolve(computer));
        Files.writeString(workspace.resolve("settings.yaml"), "database: " + database);
        return workspace;
    }
}
