package dev.paddock.services.db;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.evaluation.Role;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.services.Services;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.testing.Pages;
import dev.paddock.services.testing.ServicesTest;
import dev.paddock.services.testing.TestPostgres;
import dev.paddock.services.workspace.Storage;
import dev.paddock.services.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

class CopyTest extends ServicesTest {
    /** Every table's rows, in a form that is the same on both databases. */
    private static Map<String, Set<String>> content(Store store) {
        return store.read(tx -> tx
                .sql()
                .queryMetadata(
                        meta -> meta.getTables(null, meta.getConnection().getSchema(), "%", new String[] {"TABLE"}))
                .map(row -> row.getColumn("TABLE_NAME", String.class))
                .list()
                .stream()
                .filter(table -> !Set.of("flyway_schema_history", "engines", "monitors", "changes")
                        .contains(table))
                .collect(Collectors.toMap(
                        table -> table,
                        table -> tx.sql()
                                .select("SELECT * FROM " + table)
                                .mapToMap()
                                .map(row -> new TreeMap<>(row)
                                        .values().stream()
                                                .map(value -> value instanceof byte[] bytes
                                                        ? Arrays.toString(bytes)
                                                        : value instanceof Boolean flag
                                                                ? (flag ? "1" : "0")
                                                                : String.valueOf(value))
                                                .collect(joining("|")))
                                .set())));
    }

    private SubmissionId fill() {
        fixture.useCluster(Map.of("max_gpus", "8"));
        fixture.use(Role.SAFETY, Map.of("replies", "2"));
        Engine engine = fixture.startEngine();
        SubmissionId first = fixture.deploy();
        fixture.followUp(first);
        fixture.followUp(fixture.submitToCluster("acme/other"));
        fixture.services
                .arena()
                .vote(fixture.services.arena().pair(fixture.services.arena().conversation("Hi")), Winner.TIE);
        engine.close();
        fixture.resubmit(
                fixture.state(first).submission(), Map.of("model_repo", fixture.model.toString()), "local", true);
        fixture.act(Action.PROTECT, first);
        fixture.importCounts("a,b,3,1");
        fixture.services.tokens().create("lee", Map.of());
        fixture.services.pages().text(Pages.text("failed"));
        return first;
    }

    @Test
    void aBackupHasEveryRowAndReplacesNoFile() {
        fill();
        Path file = folder.resolve("backup.db");
        fixture.services.storage().backUp(file, () -> false);
        try (Store backup = Store.open(file, fixture.store::now, fixture.store.secrets())) {
            assertThat(content(backup)).isEqualTo(content(fixture.store));
        }
        assertThatThrownBy(() -> fixture.services.storage().backUp(file, () -> false))
                .hasMessageContaining("replaces nothing");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = TestPostgres.ADDRESS, matches = ".+")
    void aSqliteWorkspaceMovesToPostgresWholeAndOnlyOnce() {
        SubmissionId local = fill();
        Path file = folder.resolve("private.db");
        fixture.services.storage().backUp(file, () -> false);
        try (Store own = Store.open(file, fixture.store::now, fixture.store.secrets());
                Store team = Store.open(
                        TestPostgres.database(TestPostgres.fresh(), InstantSource.system()),
                        fixture.store::now,
                        fixture.store.secrets(),
                        "local@desk")) {
            Storage storage = Services.on(
                            own, new Targets(own, target, _ -> null), "lee", Map.of(), Workspace.open(folder, Map.of()))
                    .storage();
            Map<String, Set<String>> before = content(own);

            storage.copyTo(team);

            Map<String, Set<String>> after = content(team);
            after.replaceAll((_, rows) -> rows.stream()
                    .filter(row -> !row.contains("workspace copied"))
                    .map(row -> row.replace("local@desk", "local"))
                    .collect(Collectors.toSet()));
            assertThat(after)
                    .usingRecursiveComparison()
                    .ignoringFields("workspace")
                    .isEqualTo(before);
            assertThat(team.workspaceId()).isEqualTo(own.workspaceId());
            assertThat(team.<String>read(
                            tx -> new SubmissionTable(tx).get(local).target()))
                    .isEqualTo("local@desk");
            assertThat(storage.facts().copiedTo()).startsWith("postgresql://");
            assertThatThrownBy(() -> storage.copyTo(team)).hasMessageContaining("already holds a workspace");
        }
    }

    @Test
    void aBackupThatIsStoppedLeavesNothingAndClearsAwayOneThatWasKilled() throws IOException {
        Path into = Files.createDirectory(folder.resolve("backups"));
        Files.createDirectory(into.resolve(".paddock-draft-999999999-" + UUID.randomUUID() + "-"
                + ProcessId.current().host()));

        assertThatThrownBy(() -> fixture.services.storage().backUp(into.resolve("a.db"), () -> true))
                .isInstanceOf(CancellationException.class);

        assertThat(into).isEmptyDirectory();
    }
}
