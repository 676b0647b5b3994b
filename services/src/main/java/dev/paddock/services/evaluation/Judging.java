package dev.paddock.services.evaluation;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.RunKind;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.evaluation.Evaluation;
import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.io.Pause;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One attempt at a follow-up: its threads, its progress, and what a failed request means for it. */
final class Judging {
    /** How long requests may go on failing, with nothing finished, before the run gives up. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final StageContext<Submission> context;
    private final RunKind kind;
    private final Role role;

    Judging(StageContext<Submission> context, RunKind kind, Role role) {
        this.context = context;
        this.kind = kind;
        this.role = role;
    }

    /** Runs {@code work} with the judge, and turns what it throws into an outcome. */
    Outcome attempt(Consumer<Evaluator> work) {
        Evaluator judge =
                context.journal().read(tx -> new EvaluatorTable(tx).find(role)).orElse(null);
        if (judge == null) {
            return new Outcome.Failed(role.absence());
        }
        try {
            if (!context.resumed()) {
                report(progress());
            }
            work.accept(judge);
            return Outcome.DONE;
        } catch (BadInputException e) {
            return new Outcome.Failed(new Problem(String.valueOf(e.getMessage()), again()));
        } catch (RequestFailedException e) {
            Pause.checkCancelled();
            return afterFailure(e);
        }
    }

    Evaluation progress() {
        return context.journal().read(this::progress);
    }

    /** Stores one finished item together with its count. */
    void finish(Evaluation.Count count, Consumer<Transaction> store) {
        Evaluation now = context.journal().write(tx -> {
            store.accept(tx);
            new EvaluationTable(tx).add(context.subject().id(), kind, count);
            return progress(tx);
        });
        report(now);
        requireClear(now);
    }

    /** After a failure no more items are begun, but those in hand are finished, so that their work is not lost. */
    void forEach(List<Integer> items, int threads, IntConsumer work) {
        var waiting = new ConcurrentLinkedQueue<>(items);
        var failure = new AtomicReference<@Nullable RuntimeException>();
        // Closing waits for the threads, and passes an interrupt on to them.
        try (ExecutorService workers = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < threads; i++) {
                workers.execute(() -> {
                    try {
                        for (Integer item = waiting.poll();
                                item != null && failure.get() == null;
                                item = waiting.poll()) {
                            Pause.checkCancelled();
                            work.accept(item);
                        }
                    } catch (RuntimeException e) {
                        failure.compareAndSet(null, e);
                    }
                });
            }
        }
        Pause.checkCancelled();
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
        requireClear(progress());
    }

    private void requireClear(Evaluation now) {
        if (now.tooUnclear()) {
            throw StageException.failed(
                    now.unclear() + " of the judge's " + Units.count(now.done(), "answer") + " gave no verdict.",
                    "See what it says with `paddock evaluator test " + Units.word(role) + "`, or Test in Settings. "
                            + again());
        }
    }

    private Outcome afterFailure(RequestFailedException failure) {
        String cause = Sentences.of(failure.getMessage(), 500);
        Instant since = context.journal().write(tx -> {
            new EvaluationTable(tx).markFailing(context.subject().id(), kind);
            return requireNonNull(progress(tx).failingSince());
        });
        if (failure.passing() && context.journal().now().isBefore(since.plus(PATIENCE))) {
            return new Outcome.Waiting(new Problem(
                    cause, "Paddock goes on by itself if this passes within " + PATIENCE.toMinutes() + " minutes."));
        }
        return new Outcome.Failed(new Problem(cause, "Check that server. " + again()));
    }

    private String again() {
        return kind.equals(SafetyScore.RUN)
                ? "Then score again, which keeps the replies that are labelled."
                : "Then start more battles; those that are decided are kept.";
    }

    private Evaluation progress(Transaction tx) {
        return new EvaluationTable(tx).find(context.subject().id(), kind).orElseThrow();
    }

    private void report(Evaluation now) {
        context.report(new Progress(now.done(), now.planned(), Progress.Unit.ITEMS));
    }
}
