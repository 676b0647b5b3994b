package dev.paddock.app.team;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.engine.EngineTable;
import dev.paddock.services.engine.Engines;
import dev.paddock.services.io.Pause;
import dev.paddock.services.testing.TestPostgres;
import dev.paddock.services.testing.TestWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three engines take submissions, teardowns and votes through their API while they are killed and frozen and the database
 * crashes. A console 80 ms away works on the runs too, and imports pages throughout. The seed fixes the work and the order of the faults, but not the moment at which each one strikes.
 */
@EnabledIfEnvironmentVariable(named = TestPostgres.ADDRESS, matches = ".+")
class TeamDrill {
    private static final int ENGINES = 3;
    private static final int SUBMISSIONS = Integer.getInteger("drill.submissions", 40);

    private static final int PAGES = 100;

    private static final int ROUNDS = Integer.getInteger("drill.rounds", 1);
    private static final long SEED = Long.getLong("drill.seed", 1);
    private static final Duration FREEZE = EngineTable.LEASE_TERM.plusSeconds(5);

    private final Random random = new Random(SEED);

    private static void run(String... command) throws IOException {
        assertThat(new ProcessBuilder(command)
                        .inheritIO()
                        .start()
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void nothingIsLostDoubledOrLeaked(@TempDir Path folder) throws Exception {
        try (var fleet = new Fleet(folder, 4);
                var clients = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int slot = 0; slot < ENGINES; slot++) {
                fleet.start(slot, "computer" + slot);
            }
            Path remoteOutput = fleet.startRemoteConsole(PAGES, false);
            SubmissionId first = fleet.submit(0);
            var outcomes = new ArrayList<Future<Map<SubmissionId, Status>>>();
            for (int i = 1; i < SUBMISSIONS; i++) {
                int number = i;
                Duration arrival = Duration.ofMillis(random.nextLong(FREEZE.toMillis() * ROUNDS));
                Duration life = random.nextBoolean() ? Duration.ofMillis(random.nextInt(15_000)) : null;
                // Every fourth has a second version on its server, which may leave before it, with it, after it or
                // never.
                boolean shared = i % 4 == 0;
                Duration lifeOfSecond = random.nextInt(3) > 0 ? Duration.ofMillis(random.nextInt(15_000)) : null;
                outcomes.add(clients.submit(() -> {
                    Pause.of(arrival);
                    SubmissionId id = fleet.submit(number);
                    SubmissionId second = shared ? fleet.share(id) : null;
                    Future<Status> ofSecond =
                            shared ? clients.submit(() -> live(fleet, number + 1, second, lifeOfSecond)) : null;
                    IntStream.range(0, 5).forEach(vote -> fleet.vote(number * 5 + vote, first, id));
                    Status status = live(fleet, number, id, life);
                    return shared ? Map.of(id, status, second, ofSecond.get()) : Map.of(id, status);
                }));
            }
            try {
                for (int round = 0; round < ROUNDS; round++) {
                    strike(fleet, round);
                }
            } catch (Throwable e) {
                clients.shutdownNow();
                throw e;
            }
            var acknowledged = new HashMap<>(Map.of(first, Status.DEPLOYED));
            for (var outcome : outcomes) {
                acknowledged.putAll(outcome.get());
            }

            assertThat(fleet.settle().stream()
                            .collect(Collectors.toMap(
                                    SubmissionState::id,
                                    state -> state.submission().status())))
                    .hasSize(SUBMISSIONS + (SUBMISSIONS - 1) / 4)
                    .isEqualTo(acknowledged);
            assertThat(fleet.votes()).isEqualTo(5L * (SUBMISSIONS - 1));
            assertThat(fleet.console.services().leaderboards().of(Pool.API).battles())
                    .containsEntry(BattleSource.API, fleet.votes());
            assertThat(fleet.ledger()).map(Fleet.Creation::name).doesNotHaveDuplicates();
            List<SubmissionId> serving = acknowledged.keySet().stream()
                    .filter(id -> acknowledged.get(id) == Status.DEPLOYED)
                    .toList();
            assertThat(fleet.resources())
                    .containsExactlyInAnyOrderElementsOf(serving.stream()
                            .map(id -> fleet.console
                                    .services()
                                    .submissions()
                                    .state(id)
                                    .submission()
                                    .deploymentName())
                            .distinct()
                            .flatMap(name -> Stream.of(name.value(), Spec.BLANK.jobName(name) + FileCluster.WEIGHTS))
                            .toList());
            long takeovers = count(fleet, "SELECT count(*) FROM runs WHERE fence > 1");
            assertThat(takeovers).as("runs that a fault interrupted").isPositive();

            fleet.console.services().actions().apply(Action.TEARDOWN, serving, null);
            fleet.settle();
            assertThat(fleet.resources()).isEmpty();
            assertThat(
                            count(
                                    fleet,
                                    "SELECT (SELECT count(*) FROM gpu_claims) + (SELECT count(*) FROM weights) + (SELECT count(*) FROM deployment_holds)"))
                    .isZero();
            TestWorkspace.eventually()
                    .untilAsserted(() -> assertThat(remoteOutput).content().contains(RemoteConsole.IMPORTED));
            fleet.remoteConsole().destroy();
            assertThat(fleet.remoteConsole().waitFor()).isEqualTo(143);
            for (int slot = 0; slot < ENGINES; slot++) {
                fleet.engine(slot).destroy();
                assertThat(fleet.engine(slot).waitFor()).isEqualTo(143);
            }
            assertThat(fleet.console.services().engines().list())
                    .as("SIGTERM leaves no lease to lapse")
                    .noneMatch(Engines.EngineStatus::alive);
            IO.println("Drill with seed " + SEED + ": " + SUBMISSIONS + " submissions, " + takeovers
                    + " runs taken up again");
        }
    }

    private static long count(Fleet fleet, String query) {
        return TestPostgres.jdbi(fleet.address)
                .withHandle(sql -> sql.select(query).mapTo(long.class).one());
    }

    /** @param life null to leave it serving */
    private static Status live(Fleet fleet, int slot, SubmissionId id, Duration life) {
        if (life == null) {
            return Status.DEPLOYED;
        }
        Pause.of(life);
        fleet.post(slot, "/models/" + id + "/teardown", Map.of(), "-");
        return Status.TORNDOWN;
    }

    /** One engine is frozen past its leases; meanwhile the others are killed and the database crashes. */
    private void strike(Fleet fleet, int round) throws IOException {
        int frozen = random.nextInt(ENGINES);
        Pause.of(Duration.ofMillis(3000 + random.nextInt(3000)));
        run("sh", "-c", "kill -STOP " + fleet.engine(frozen).pid());
        Instant thaw = Instant.now().plus(FREEZE);
        var faults = new ArrayList<>(List.of(0, 1, 2));
        Collections.shuffle(faults, random);
        for (int slot : faults) {
            Pause.of(Duration.ofMillis(random.nextInt(5000)));
            if (slot == frozen) {
                run("../.ci/store/postgres", "crash");
            } else {
                fleet.engine(slot).destroyForcibly().onExit().join();
                fleet.start(slot, "computer" + slot + (random.nextBoolean() ? "" : "-" + round));
            }
        }
        Pause.of(Duration.between(Instant.now(), thaw));
        run("sh", "-c", "kill -CONT " + fleet.engine(frozen).pid());
    }
}
