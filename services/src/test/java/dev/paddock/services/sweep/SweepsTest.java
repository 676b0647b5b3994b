package dev.paddock.services.sweep;

import static dev.paddock.services.testing.TestWorkspace.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.model.monitoring.serving.DeploymentSummary;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.sweep.Sweep;
import dev.paddock.model.sweep.SweepResults;
import dev.paddock.model.sweep.Variation;
import dev.paddock.services.engine.LeaseTable;
import dev.paddock.services.testing.ServicesTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepsTest extends ServicesTest {
    private Sweeps sweeps;
    private SubmissionId base;

    @BeforeEach
    void deployOne() {
        sweeps = fixture.services.sweeps();
        fixture.useCluster(Map.of("max_gpus", "2"));
        fixture.startEngine();
        base = fixture.submitToCluster("acme/chat");
        fixture.settle(base);
    }

    private SweepPlan plan(String... variations) {
        return sweeps.plan(base, Stream.of(variations).map(Variation::parse).toList());
    }

    private List<Status> statuses(Sweep sweep) {
        return sweep.contestants().stream()
                .map(id -> fixture.state(id).submission().status())
                .toList();
    }

    @Test
    void samplingVariantsShareTheServerAreMeasuredMoreAndEndWithAWinner() {
        SweepPlan plan = plan("temperature=0.5, 0.7", "formatter=chatml,llama3");
        assertThat(plan.outlook().getFirst())
                .isEqualTo("4 versions on the server of acme-chat_v1, with no upload, no start and no further GPU.");
        Sweep sweep = sweeps.start(plan);
        sweep.members().forEach(fixture::settle);

        SweepResults results = sweeps.results(sweep.id());
        assertThat(results.rows())
                .map(SweepResults.Row::values)
                .containsExactly(
                        List.of("1.0", "plain"),
                        List.of("0.5", "chatml"),
                        List.of("0.5", "llama3"),
                        List.of("0.7", "chatml"),
                        List.of("0.7", "llama3"));
        assertThat(results.tooFew()).isTrue();
        fixture.services.loadTests().measureMore(sweeps.rounds(sweep)).forEach(fixture::followUp);
        assertThat(sweeps.results(sweep.id()).tooFew()).isFalse();

        fixture.act(Action.PROTECT, sweep.members().getFirst());
        assertThat(sweeps.consequencesOfKeeping(sweep.id(), sweep.members().getLast()))
                .contains("Retires acme-chat_v3 for good", "Keeps acme-chat_v2, which cannot be torn down now");
        sweeps.keep(sweep.id(), sweep.members().getLast(), "").forEach(fixture::settle);
        assertThat(statuses(sweep))
                .containsExactly(Status.DEPLOYED, Status.DEPLOYED, Status.TORNDOWN, Status.TORNDOWN, Status.DEPLOYED);
        assertThat(fixture.cluster.servers.starts).hasValue(1);
    }

    @Test
    void newServersTakeTurnsUnderTheCapAndTheWinnerComesBack() {
        SweepPlan plan = plan("server_args=--a 1,--a 2", "max_input_tokens=100,200");
        assertThat(plan.outlook())
                .startsWith("4 versions on 2 new servers.")
                .last()
                .asString()
                .contains("need 2 GPUs in all, and the cap leaves 1. They take turns");
        Sweep sweep = sweeps.start(plan);

        eventually().until(() -> {
            sweeps.takeTurns();
            if (fixture.store.read(tx -> new LeaseTable(tx).inHand().isEmpty())) {
                fixture.advance(Duration.ofSeconds(1));
            }
            return sweep.members().stream().map(fixture::state).allMatch(SubmissionState::idle);
        });
        assertThat(statuses(sweep))
                .startsWith(Status.DEPLOYED)
                .filteredOn(Status.INACTIVE::equals)
                .hasSize(2);
        assertThat(sweeps.results(sweep.id()).rows())
                .allMatch(row -> row.figures().containsKey(SweepResults.Figure.P50_S));
        assertThat(fixture.cluster.servers.starts).hasValue(3);

        SubmissionId winner = sweep.members().stream()
                .filter(id -> !fixture.state(id).serving())
                .findFirst()
                .orElseThrow();
        sweeps.keep(sweep.id(), winner, "").forEach(fixture::settle);
        assertThat(fixture.services.fleet().list())
                .flatMap(DeploymentSummary::submissions)
                .containsExactly(base, winner);
        assertThat(fixture.state(winner).submission().capacity().contextTokens())
                .isEqualTo(264);
    }

    @Test
    void theArenaCanBeLimitedToASweep() {
        fixture.settle(fixture.submitToCluster("acme/other"));
        Sweep sweep = sweeps.start(plan("top_k=5"));
        sweep.members().forEach(fixture::settle);

        assertThat(Stream.generate(() -> fixture.services.arena().pair(Conversation.EXAMPLE, sweep.contestants(), null))
                        .limit(10))
                .flatMap(pair -> List.of(pair.left(), pair.right()))
                .isSubsetOf(sweep.contestants());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "temperature=0.5,0.50|is the same as an earlier version",
                "temperature=0.5,hot|must be a number",
                "temperatur=1,2|did you mean generation_params.temperature",
                "temperature|varies nothing",
                "stopping_words=[a,b|not closed"
            })
    void oneBadValueRefusesTheWholeSweep(String variation, String cause) {
        assertThatThrownBy(() -> plan(variation)).hasMessageContaining(cause);
    }

    @Test
    void aSweepHasALimit() {
        assertThatThrownBy(() -> plan("top_k=1,2,3,4,5,6,7,8,9", "best_of=1,2,3,4,5,6,7,8"))
                .hasMessageContaining("limit of 64");
    }
}
