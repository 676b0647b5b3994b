package dev.paddock.services.db;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Listing;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.testing.Pages;
import dev.paddock.services.testing.ServicesTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StoreTest extends ServicesTest {

    private List<String> found(SubmissionQuery query) {
        return fixture.services.submissions().page(query).rows().stream()
                .map(state -> state.id().toString())
                .toList();
    }

    @Test
    void aFailedTransactionChangesNothing() {
        SubmissionId id = fixture.submit();

        assertThatThrownBy(() -> fixture.store.update(tx -> {
                    new SubmissionTable(tx).setStatus(id, Status.FAILED, null, "nobody", "half done");
                    throw new IllegalStateException("midway");
                }))
                .hasMessage("midway");

        assertThat(fixture.events(id)).containsExactly("pending");
        assertThat(fixture.submit().version()).isEqualTo(2);
    }

    @Test
    void twoProcessesNeverGetTheSameVersion() {
        Spec spec = fixture.state(fixture.submit()).submission().spec();
        try (Store other = fixture.openStore()) {
            var versions = IntStream.range(0, 20)
                    .boxed()
                    .gather(Gatherers.mapConcurrent(
                            20,
                            i -> (i % 2 == 0 ? other : fixture.store)
                                    .write(tx -> new SubmissionTable(tx)
                                            .create(spec, target.id(), "a", "b")
                                            .id()
                                            .version())))
                    .toList();

            assertThat(versions).doesNotHaveDuplicates();
            assertThat(other.workspaceId()).isEqualTo(fixture.store.workspaceId());
        }
    }

    @Test
    void idsNeverShareAResourceNameOrBeginWithADash() throws IOException {
        assertThat(fixture.submit(Map.of("model_repo", "a/b-c"))).hasToString("a-b-c_v1");
        assertThat(fixture.submit(Map.of("model_repo", "a/b-_c"))).hasToString("a-b--c_v2");
        assertThat(fixture.submit(Map.of(
                        "model_repo",
                        Files.createDirectory(folder.resolve("_.hidden")).toString())))
                .hasToString("hidden_v1");
    }

    @Test
    void theFeedReportsAnotherProcessesChangesOnce() {
        SubmissionId quiet = fixture.submit();
        var batches = new ArrayList<Set<SubmissionId>>();
        try (Store other = fixture.openStore();
                var feed = new Feed(other, changed -> batches.add(changed.submissions(Topic.STATE, Topic.LOG)))) {
            SubmissionId created = fixture.submit();
            feed.poll();
            feed.poll();
            Journal.of(quiet, fixture.store, null).info("a line");
            feed.poll();

            assertThat(batches).containsExactly(Set.of(created), Set.of(quiet));
        }
    }

    @Test
    void aLogLineIsNewsOnlyUnderItsOwnTopicAndSubject() {
        SubmissionId id = fixture.submit();
        SubmissionId other = fixture.submit();
        var batches = new ArrayList<ChangeSet>();
        try (var feed = new Feed(fixture.store, batches::add)) {
            Journal.of(id, fixture.store, null).info("a line");
            feed.poll();
        }

        assertThat(batches)
                .singleElement()
                .matches(changed -> changed.touches(id, Topic.LOG)
                        && !changed.touches(other, Topic.LOG)
                        && !changed.touches(Topic.STATE));
    }

    @Test
    void aReaderThatSleptPastTheKeptChangesReadsEverythingAgain() {
        var batches = new ArrayList<ChangeSet>();
        try (var feed = new Feed(fixture.store, batches::add)) {
            fixture.submit();
            fixture.advance(Duration.ofHours(1));
            fixture.services.storage().tidy();
            feed.poll();
        }

        assertThat(batches).singleElement().matches(ChangeSet::everything);
    }

    @Test
    void filtersSortsAndPagesAndTakesSearchTextLiterally() {
        for (String developer : List.of("100%", "o'b", "Zed")) {
            fixture.submit(Map.of("model_repo", "acme/chat", "developer_uid", developer));
            fixture.advance(Duration.ofSeconds(1));
        }

        assertThat(found(SubmissionQuery.ALL.page(1, 1))).containsExactly("acme-chat_v2");
        assertThat(found(SubmissionQuery.ALL.sortedBy(SubmissionQuery.Sort.DEVELOPER, false)))
                .containsExactly("acme-chat_v1", "acme-chat_v2", "acme-chat_v3");
        assertThat(found(SubmissionQuery.ALL.matching("%", null))).containsExactly("acme-chat_v1");
        assertThat(found(SubmissionQuery.ALL.matching("' ACME", Status.PENDING)))
                .containsExactly("acme-chat_v2");
        assertThat(found(SubmissionQuery.ALL.matching("", Status.FAILED))).isEmpty();
        assertThat(SubmissionQuery.Sort.values()).allSatisfy(sort -> {
            SubmissionQuery query = SubmissionQuery.ALL.sortedBy(sort, true);
            assertThat(found(query))
                    .map(id -> fixture.services.submissions().position(SubmissionId.parse(id), query))
                    .map(Optional::orElseThrow)
                    .containsExactly(0, 1, 2);
        });
    }

    @Test
    void aLogReadsOnFromAnyLineAcrossChunksAndPages() {
        SubmissionId id = fixture.submit();
        Journal journal = Journal.of(id, fixture.store, null);
        for (int chunk = 0; chunk < 4; chunk++) {
            journal.info(IntStream.rangeClosed(chunk * 3000 + 1, chunk * 3000 + 3000)
                    .mapToObj(String::valueOf)
                    .collect(joining("\n")));
        }
        var lines = new ArrayList<LogLine>();

        assertThat(fixture.services.logs().readLog(id, 2000, lines::add)).isEqualTo(12_000);

        assertThat(lines)
                .hasSize(10_000)
                .allMatch(line -> line.text().equals(String.valueOf(line.sequence())))
                .isSortedAccordingTo(Comparator.comparingLong(LogLine::sequence));
    }

    @Test
    void secretsNeverReachTheDatabase() throws IOException {
        SubmissionId id = fixture.submit();
        String leak = "s3cr3t-token, hf_" + "a".repeat(34) + " and https://user:hunter2@example.test";

        Journal.of(id, fixture.store, null).info(leak);
        fixture.services.actions().apply(Action.CANCEL, List.of(id), leak);
        fixture.store.update(tx -> new SubmissionTable(tx)
                .setStatus(id, Status.FAILED, new Problem(leak, leak, List.of(leak)), "a", leak));

        assertThat(fixture.log(id)).contains("[secret], [secret] and https://[secret]@example.test");
        assertThat(fixture.dump()).contains("[secret]").doesNotContain("s3cr3t", "hf_aaa", "hunter2");
    }

    @Test
    void theNewestMigrationIsTheVersionThatIsExpected() {
        int newest = fixture.store.read(tx -> tx.sql()
                .select("SELECT max(CAST(version AS INTEGER)) FROM flyway_schema_history")
                .mapTo(int.class)
                .one());

        assertThat(newest).isEqualTo(Schema.VERSION);
    }

    @Test
    void aNewerOrDamagedDatabaseIsRefusedByCause() throws IOException {
        fixture.store.update(tx -> tx.sql().execute("UPDATE flyway_schema_history SET version = '99'"));
        Path damaged = Files.writeString(folder.resolve("other.db"), "not a database ".repeat(100));

        assertThatThrownBy(fixture::openStore).hasMessageContaining("newer Paddock");
        assertThatThrownBy(() -> Store.open(damaged, InstantSource.system(), new Secrets(Map.of())))
                .hasMessageContaining("damaged");
        assertThat(damaged).hasSize(1500);
    }

    @Test
    void anAddressWithAPasswordIsRefusedWithoutRepeatingIt() {
        assertThat(List.of(
                        "postgresql://lee:hunter2@db/paddock",
                        "postgres://db/paddock?Password=hunter2",
                        "mysql://lee:hunter2@db/paddock",
                        "postgresql://lee:hunter2 @db"))
                .allSatisfy(address -> assertThatThrownBy(() -> PostgresAddress.parse(address))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageNotContaining("hunter2"));
    }

    @Test
    void aFullDatabaseSaysSoAndKeepsWhatItHad() {
        try (Store store = Store.open(folder.resolve("small.db"), fixture.store::now, fixture.store.secrets())) {
            store.update(tx -> new WorkspaceTable(tx).setPreference("kept", "yes"));
            assertThatThrownBy(() -> store.update(tx -> {
                        tx.sql()
                                .select("PRAGMA max_page_count = 1")
                                .mapTo(int.class)
                                .one();
                        new WorkspaceTable(tx).setPreference("kept", "no".repeat(100_000));
                    }))
                    .hasMessageContaining("the disk is full");
            assertThat(store.<Optional<String>>read(tx -> new WorkspaceTable(tx).preference("kept")))
                    .hasValue("yes");
        }
    }

    @Test
    void theQuickListingSaysWhatTheFullStatesDo() {
        fixture.startEngine();
        SubmissionId deployed = fixture.deploy();
        fixture.act(Action.PROTECT, deployed);
        fixture.settle(fixture.submit(Map.of("model_repo", "acme/missing")));
        fixture.importCounts(deployed + ",other,3,1");
        fixture.services.pages().text(Pages.text("failed"));
        assertThat(fixture.services.submissions().listing(SubmissionQuery.ALL))
                .hasSize(3)
                .isEqualTo(fixture.services.submissions().page(SubmissionQuery.ALL).rows().stream()
                        .map(Listing::of)
                        .toList());
    }
}
