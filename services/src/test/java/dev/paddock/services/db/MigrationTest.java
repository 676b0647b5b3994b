package dev.paddock.services.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.deployment.Deployment;
import dev.paddock.model.deployment.Health;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.sizing.CacheSize;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.engine.EngineTable;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.load.StressTable;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.rating.BattleTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that no frozen workspace has. ReleasedWorkspaceTest has what releases really wrote. */
class MigrationTest {
    private static Jdbi atVersion(String version, Path folder) {
        String url = "jdbc:sqlite:" + folder.resolve("paddock.db");
        Flyway.configure()
                .dataSource(url, null, null)
                .locations("classpath:dev/paddock/services/db/migration")
                .target(version)
                .load()
                .migrate();
        return Jdbi.create(url);
    }

    @Test
    void aWorkspaceOfTheFirstFormatOpensWhole(@TempDir Path folder) {
        atVersion("1", folder).useHandle(sql -> {
            sql.execute("INSERT INTO workspace VALUES ('abc', 1)");
            sql.execute("""
                    INSERT INTO submissions (id, stem, version, resource_name, target, spec, search_text, status, protected, created_at, replicas, last_change)
                    VALUES ('old_v1', 'old', 1, 'old-v1', 'local', ?, 'old', 'inactive', TRUE, 5, 1, 1)""", Json.write(Spec.BLANK));
            sql.execute("INSERT INTO stress_rounds VALUES ('old_v1', 1, 1, 1)");
            sql.execute("INSERT INTO stress_samples VALUES ('old_v1', 1, 1, 7, 1.5, 'ok', 200, NULL, 9, 3)");
            sql.execute(
                    "INSERT INTO runs VALUES (1, 'old_v1', 'deploy', TRUE, 'done', 'someone', '', NULL, 5, 9, 0, NULL, 0, 1)");
            sql.execute("INSERT INTO stages VALUES (1, 0, 'ModelChecker', 'done', 0, 5, 9, NULL)");
            sql.execute(
                    "INSERT INTO log_chunks VALUES ('old_v1', 2, 6, 'info', 1, 'ModelChecker', 'engine', '[\"one\", \"two\"]')");
        });
        SubmissionId id = SubmissionId.parse("old_v1");

        try (Store store = Store.open(folder.resolve("paddock.db"), InstantSource.system(), new Secrets(Map.of()))) {
            SubmissionState state = store.read(tx -> new SubmissionSearch(tx).state(id));
            var lines = new ArrayList<String>();
            store.read(tx -> new LogTable(tx).scan(id, 1, 9, line -> lines.add(line.text())));

            assertThat(store.workspaceId()).isEqualTo("abc");
            assertThat(state.submission().statusWord()).isEqualTo("protected");
            assertThat(state.stages().getFirst().duration(store.now())).contains(Duration.ofMillis(4));
            assertThat(lines).containsExactly("one", "two");
            assertThat(store.read(tx -> new StressTable(tx).headings(id))
                            .getFirst()
                            .complete())
                    .isTrue();
            assertThat(store.read(tx -> new StressTable(tx).get(id, 1))
                            .samples()
                            .getFirst()
                            .latencySeconds())
                    .isEqualTo(1.5);
        }
    }

    @Test
    void votesAndEnginesFromBeforeTeamsAreKept(@TempDir Path folder) {
        atVersion("4", folder).useHandle(sql -> {
            sql.execute(
                    "INSERT INTO battles VALUES ('1', 'arena', 'a_v1', 'b_v1', 'left', 'lee', 1, '{}'), ('2', 'arena', 'a_v1', 'b_v1', 'left', 'lee', 2, '{}')");
            sql.execute("INSERT INTO engines VALUES ('e', ?, TRUE, 1)", Json.write(ProcessId.current()));
        });
        try (Store store = Store.open(folder.resolve("paddock.db"), InstantSource.system(), new Secrets(Map.of()))) {
            assertThat(store.<Map<BattleSource, Long>>read(tx -> new BattleTable(tx).counts()))
                    .containsOnly(Map.entry(BattleSource.ARENA, 2L));
            assertThat(store.read(tx -> new EngineTable(tx).all())
                            .getFirst()
                            .role()
                            .worksOn(TargetId.parse("local")))
                    .isTrue();
        }
    }

    @Test
    void anEarlierRemovalForSafetyHoldsUnlessTheModelHasBeenStartedSince(@TempDir Path folder) {
        atVersion("5", folder).useHandle(sql -> {
            for (String stem : List.of("unsafe", "weak", "back")) {
                sql.execute("""
        INSERT INTO submissions (id, stem, version, resource_name, target, spec, search_text, status, protected, created_at, replicas, last_change)
        VALUES (?, ?, 1, ?, 'local', ?, '', 'inactive', FALSE, 5, 1, 1)""", stem + "_v1", stem, stem, Json.write(Spec.BLANK));
                sql.execute(
                        "INSERT INTO history VALUES (?, 1, 5, 'deployment manager', 'deactivating', ?)",
                        stem + "_v1",
                        stem.equals("weak") ? "rated 893" : "family-friendly score 0.41");
            }
            sql.execute("INSERT INTO history VALUES ('back_v1', 2, 6, 'lee', 'pending', '')");
        });

        try (Store store = Store.open(folder.resolve("paddock.db"), InstantSource.system(), new Secrets(Map.of()))) {
            assertThat(List.of("unsafe_v1", "weak_v1", "back_v1"))
                    .filteredOn(id -> store.read(tx -> new SubmissionTable(tx).removedAsUnsafe(SubmissionId.parse(id))))
                    .containsExactly("unsafe_v1");
        }
    }

    @Test
    void aServerThatIsRunningBecomesADeploymentUnderItsOwnName(@TempDir Path folder) {
        atVersion("5", folder).useHandle(sql -> {
            sql.execute("""
        INSERT INTO submissions (id, stem, version, resource_name, target, spec, search_text, status, protected, created_at, replicas, endpoint, problem, last_change)
        VALUES ('01-ai_v1', '01-ai', 1, 'm-01-ai-v1', 'prod', ?, '', 'deployed', FALSE, 5, 3, 'http://served', ?, 1)""", Json.write(Spec.BLANK), Json.write(new Problem("It hangs.", "Look.")));
            sql.execute(
                    "INSERT INTO gpu_claims (submission_id, target, gpus, per_replica, turn, asked_at) VALUES ('01-ai_v1', 'prod', 6, 2, 1, 5)");
        });

        try (Store store = Store.open(folder.resolve("paddock.db"), InstantSource.system(), new Secrets(Map.of()))) {
            Submission submission = store.read(tx -> new SubmissionTable(tx).get(SubmissionId.parse("01-ai_v1")));
            assertThat(submission.deployment())
                    .isEqualTo(new Deployment(
                            new DeploymentName("m-01-ai-v1"),
                            "prod",
                            submission.id(),
                            3,
                            null,
                            "http://served",
                            new Health(null, 0, new Problem("It hangs.", "Look.")),
                            List.of(submission.id()),
                            null,
                            CacheSize.UNKNOWN));
            assertThat(submission.onCluster()).isTrue();
            assertThat(store.<Integer>read(tx -> new GpuTable(tx).heldOn("prod")))
                    .isEqualTo(6);
        }
    }
}
