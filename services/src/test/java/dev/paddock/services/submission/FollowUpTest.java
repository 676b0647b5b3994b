package dev.paddock.services.submission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.RetryPolicy;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.Engine;
import dev.paddock.services.engine.Scope;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.testing.ServicesTest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FollowUpTest extends ServicesTest {
    @Test
    void aFollowUpWhoseRequestFailsIsTriedAgain() {
        var targets = new Targets(fixture.store, target, _ -> null);
        var attempts = new AtomicInteger();
        var chat = new FollowUp(RunKind.followUp("greeting"), "Greeter", "not greeted") {
            @Override
            protected void afterDeployment(Transaction tx, SubmissionState state, Target on) {
                enqueue(tx, state.submission(), HistoryEntry.ENGINE, FOLLOWS_DEPLOYMENT);
            }

            @Override
            public Outcome run(StageContext<Submission> context) {
                if (attempts.incrementAndGet() == 1) {
                    target.model.failNext(1);
                }
                context.journal()
                        .info(new Models(fixture.store, targets, Optional::empty)
                                .open(context.subject().id())
                                .reply(Conversation.plain().with("User", "Hello")));
                return Outcome.DONE;
            }
        };

        try (var engine = new Engine(
                fixture.store,
                targets,
                new SubmissionPipelines(targets, fixture.services.pipelines().stressCheck(), List.of(chat)).all(),
                new RetryPolicy(2, Duration.ZERO),
                Scope.ALL,
                new EngineRole(EngineRole.Mode.ENGINE, "lee", "local", true))) {
            engine.start();
            SubmissionId id = fixture.deploy();

            assertThat(fixture.followUp(id).latest(chat.kind()).orElseThrow().state())
                    .isEqualTo(RunState.DONE);
            assertThat(fixture.log(id)).anyMatch(line -> line.contains("502") && line.contains("Attempt 2 of 2"));
        }
    }
}
