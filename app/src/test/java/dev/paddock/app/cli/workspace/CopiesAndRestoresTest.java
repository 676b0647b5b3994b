package dev.paddock.app.cli.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.app.testing.Shell;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.testing.FakeHub;
import dev.paddock.services.testing.Leftovers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;

class CopiesAndRestoresTest extends ShellTest {
    private Path database() {
        return shell.workspace.resolve("paddock.db");
    }

    private void deploy() throws IOException {
        shell.settings("local: {stress_requests: 1, profile: manual}");
        shell.ok("submit", FakeHub.REPOSITORY, "--wait");
    }

    private String copy() throws IOException {
        Path copy = folder.resolve("copy");
        try (var files = Files.walk(shell.workspace)) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(shell.workspace.relativize(file)));
            }
        }
        return "--workspace=" + copy;
    }

    private List<String> listed() {
        return shell.ok("list", "--json").json().findValuesAsText("submission_id");
    }

    @Test
    void aCopyTouchesNothingUntilItIsDetachedAndThenOnlyItsOwn() throws IOException {
        deploy();
        String copy = copy();

        assertThat(shell.ok(copy, "list").out()).contains(ID);
        assertThat(shell.run(copy, "teardown", ID, "--yes", "--wait").err())
                .contains("is a copy of the workspace in " + shell.workspace, "detach", "take-over");
        assertThat(shell.run(copy, "workspace", "take-over").err()).contains("acme-tiny-v1 still runs from");

        shell.ok(copy, "workspace", "detach");
        assertThat(shell.ok(copy, "list").out()).contains("inactive");
        shell.ok(copy, "teardown", ID, "--yes", "--wait");

        assertThat(Leftovers.files(folder.resolve("copy"))).isEmpty();
        shell.ok("chat", ID, "Hello");
    }

    @Test
    void aCopyThatTakesOverMakesACopyOfTheOriginal() throws IOException {
        shell.ok("submit", FakeHub.REPOSITORY);
        String copy = copy();

        assertThat(shell.ok(copy, "list").err()).doesNotContain("engine --until-idle");
        assertThat(shell.ok(copy, "doctor").out()).contains("can only be read until you say");

        shell.ok(copy, "workspace", "take-over");

        assertThat(shell.run("protect", ID).err()).contains("is a copy of the workspace in " + folder.resolve("copy"));
        shell.ok(copy, "protect", ID);
    }

    @Test
    void aMovedFolderJustWorks() throws IOException {
        deploy();
        Path moved = Files.move(shell.workspace, folder.resolve("moved"));
        shell.ok("list");

        assertThat(shell.ok("--workspace=" + moved, "teardown", ID, "--yes", "--wait")
                        .err())
                .doesNotContain("copy of");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
    }

    @Test
    void aBackupEndsTheServerOfAFolderThatIsGoneAndSparesThatOfOneThatIsNot() throws IOException {
        deploy();
        shell.ok("workspace", "backup", "saved.db");
        String restored = "--workspace=" + folder.resolve("restored");

        assertThat(shell.ok(restored, "workspace", "restore", "saved.db").err()).contains("is a copy of");
        assertThat(shell.run(restored, "teardown", ID, "--yes", "--wait").code())
                .isEqualTo(2);

        // The original is now out of sight, but not gone.
        Path moved = Files.move(shell.workspace, folder.resolve("moved"));
        assertThat(shell.run(restored, "protect", ID).err()).contains("can only be read until you say");
        shell.ok(restored, "workspace", "take-over");
        assertThat(shell.run(restored, "teardown", ID, "--yes", "--wait").err())
                .contains("belongs to another copy of this workspace");
        assertThat(Leftovers.running(shell.workspace)).hasSize(1);

        SafeFiles.deleteTree(moved);
        shell.ok(restored, "teardown", ID, "--yes", "--wait");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
    }

    @Test
    void theDoctorFindsWhatWasDeployedAfterTheBackup() throws IOException {
        long rows = shell.ok("workspace", "backup", "saved.db", "--json")
                .json()
                .path("rows")
                .asLong();
        deploy();

        assertThat(shell.ok("workspace", "restore", "saved.db", "--json")
                        .json()
                        .path("rows")
                        .asLong())
                .isEqualTo(rows);
        assertThat(listed()).isEmpty();
        assertThat(shell.ok("doctor").out())
                .contains("No record refers to server acme-tiny-v1 (running", "weights", "workspace clean");
        assertThat(shell.run("submit", FakeHub.REPOSITORY, "--wait").err())
                .as("its name is the orphan's")
                .contains("An orphan of this workspace");

        shell.ok("workspace", "clean", "--yes");
        assertThat(Leftovers.running(shell.workspace)).isEmpty();
        assertThat(Leftovers.files(shell.workspace)).isEmpty();
    }

    @Test
    void whatACrashLeftInTheLogNeverEntersABackup() throws IOException {
        shell.ok("submit", FakeHub.REPOSITORY);
        shell.ok("workspace", "backup", "saved.db");
        Path log = shell.workspace.resolve("paddock.db-wal");
        byte[] later;
        try (Store _ = Store.open(database(), InstantSource.system(), new Secrets(Map.of()))) {
            shell.ok("submit", FakeHub.REPOSITORY);
            later = Files.readAllBytes(log);
            assertThat(shell.run("workspace", "restore", "saved.db").err()).contains("open. Close it");
        }
        Files.write(log, later);
        Files.copy(folder.resolve("saved.db"), database(), StandardCopyOption.REPLACE_EXISTING);

        assertThat(shell.run("list").err()).contains("belongs to the database that it replaced");
        shell.ok("workspace", "restore", "saved.db");
        assertThat(listed()).containsExactly(ID);
    }

    @Test
    void neitherAnEmptyNorADamagedFileBecomesAWorkspace() throws IOException {
        shell.ok("submit", FakeHub.REPOSITORY);
        shell.ok("workspace", "backup", "saved.db");
        byte[] whole = Files.readAllBytes(folder.resolve("saved.db"));
        for (byte[] bytes :
                List.of(new byte[0], "notes".repeat(99).getBytes(UTF_8), Arrays.copyOf(whole, whole.length / 2))) {
            Files.write(folder.resolve("bad.db"), bytes);
            assertThat(shell.run("workspace", "restore", "bad.db").err())
                    .contains("bad.db is damaged, or is no backup");
            assertThat(listed()).containsExactly(ID);

            Files.write(database(), bytes);
            assertThat(shell.run("list").err())
                    .contains("paddock workspace restore FILE")
                    .doesNotContain("SQLITE");
            shell.ok("workspace", "restore", "saved.db");
            assertThat(listed()).containsExactly(ID);
        }
    }

    @Test
    void aFolderThatHasLostItsDatabaseBecomesANewWorkspaceOnlyOnRequest() throws IOException {
        shell.ok("submit", FakeHub.REPOSITORY);
        shell.ok("workspace", "backup", "saved.db");
        Files.delete(database());

        assertThat(shell.run("list").err()).contains("paddock.db is missing", "workspace restore", ".workspace-id");
        shell.ok("workspace", "restore", "saved.db");
        assertThat(listed()).containsExactly(ID);

        Files.delete(database());
        Files.delete(shell.workspace.resolve(".workspace-id"));
        assertThat(listed()).isEmpty();
    }

    @Test
    void anotherWorkspacesBackupDoesNotDisplaceThisOne() {
        shell.ok("--workspace=other", "workspace", "backup", "other.db");
        shell.ok("submit", FakeHub.REPOSITORY);

        assertThat(shell.run("workspace", "restore", "other.db").err()).contains("of another workspace");
        assertThat(listed()).containsExactly(ID);
    }

    @Test
    void theDoctorFindsADamagedPage() throws IOException {
        shell.ok("list");
        long offset = Jdbi.create("jdbc:sqlite:" + database())
                .withHandle(sql -> sql.select(
                                "SELECT (rootpage - 1) * page_size FROM sqlite_master, pragma_page_size WHERE name = 'stress_samples'")
                        .mapTo(long.class)
                        .one());
        try (var file = FileChannel.open(database(), StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.wrap("damage".getBytes(UTF_8)), offset);
        }

        Shell.Output result = shell.run("doctor");

        assertThat(result.code()).isOne();
        assertThat(result.out()).contains("is damaged", "workspace restore");
    }
}
