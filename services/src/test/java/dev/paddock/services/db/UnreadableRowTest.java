package dev.paddock.services.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.services.engine.EngineTable;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.testing.ServicesTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UnreadableRowTest extends ServicesTest {
    private void addUnknownKey(String table, String column, String where) {
        fixture.store.update(tx -> assertThat(tx.sql()
                        .execute("UPDATE " + table + " SET " + column + " = '{\"novel\": 1, ' || substr(" + column
                                + ", 2) WHERE " + where))
                .isPositive());
    }

    @Test
    void aSpecWithAnUnknownKeyHoldsUpItsOwnSubmissionAloneWhichCanStillBeTornDown() {
        SubmissionId odd = fixture.submit();
        addUnknownKey("submissions", "spec", "version = 1");
        fixture.startEngine();

        SubmissionId sound = fixture.deploy();
        fixture.settle(odd);

        assertThat(fixture.services.submissions().listing(SubmissionQuery.ALL)).hasSize(2);
        assertThat(fixture.state(sound).problem()).isEmpty();
        assertThat(fixture.state(odd).openRun().orElseThrow().state()).isEqualTo(RunState.BLOCKED);
        assertThat(fixture.state(odd).problem().orElseThrow().cause()).contains(odd.toString(), "novel");
        fixture.act(Action.TEARDOWN, odd);
        assertThat(fixture.settle(odd)).isEqualTo(Status.TORNDOWN);
    }

    @Test
    void anUnreadableTargetOrEngineStopsNoOtherAndIsNamed() {
        fixture.useCluster(Map.of());
        SubmissionId held = fixture.submitToCluster("acme/a");
        fixture.store.update(tx -> new EngineTable(tx)
                .announce(
                        "odd", ProcessId.current(), new EngineRole(EngineRole.Mode.ENGINE, "lee", "local@desk", true)));
        addUnknownKey("targets", "settings", "name = 'prod'");
        addUnknownKey("engines", "process", "id = 'odd'");
        fixture.startEngine();

        fixture.deploy();
        fixture.settle(held);

        assertThat(fixture.state(held).problem().orElseThrow().cause()).contains("prod", "novel");
        assertThat(fixture.services.engines().list()).hasSize(1);
        assertThat(fixture.store.unreadableRows())
                .anyMatch(problem -> problem.cause().contains("the engine odd"));
    }
}
