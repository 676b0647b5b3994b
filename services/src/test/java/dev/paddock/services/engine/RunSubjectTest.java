package dev.paddock.services.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.RetryPolicy;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.testing.ServicesTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RunSubjectTest extends ServicesTest {
    record Drain(int seconds) {}

    @Test
    void aFeatureOfItsOwnCanRunOnADeploymentWithParameters() {
        SubmissionId id = fixture.submit();
        DeploymentName name = fixture.state(id).submission().deploymentName();
        var drained = new CompletableFuture<String>();
        var kind = new RunKind("drain", RunKind.Purpose.MAINTAIN);
        var pipeline = new Pipeline<Subject>() {
            @Override
            public RunKind kind() {
                return kind;
            }

            @Override
            public Subject subject(Transaction tx, Run run) {
                return run.subject();
            }

            @Override
            public Outcome run(StageContext<Subject> context) {
                context.journal()
                        .info("Draining for " + context.parameters(Drain.class).seconds() + " s");
                return Outcome.DONE;
            }

            @Override
            public void finished(Transaction tx, Journal journal, Run run) {
                new LogTable(tx).scan(name, 2, 2, line -> drained.complete(line.text()));
            }

            @Override
            public void failed(Transaction tx, Run run, StageRun stage, Problem problem) {
                drained.complete(problem.toString());
            }
        };
        fixture.store.update(tx -> new RunTable(tx)
                .enqueue(new RunRequest(
                                name, target.id(), kind, List.of(StageRun.queued(0, "Drainer", "Drain")), "lee", "")
                        .with(new Drain(30))));

        try (var engine = new Engine(
                fixture.store,
                new Targets(fixture.store, target, _ -> null),
                List.of(pipeline),
                new RetryPolicy(1, Duration.ZERO),
                Scope.ALL,
                new EngineRole(EngineRole.Mode.ENGINE, "lee", "local", true))) {
            engine.start();

            assertThat(drained.join()).isEqualTo("Draining for 30 s");
        }
        assertThat(fixture.state(id).openRun().orElseThrow().state())
                .as("a kind of run that this engine does not know")
                .isEqualTo(RunState.QUEUED);
    }
}
