package dev.paddock.services.submission;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.problem.Shortage;
import dev.paddock.model.prompt.ChatFormatter;
import dev.paddock.model.prompt.ChatTemplate;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.sizing.Footprint;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecChange;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.engine.Stage;
import dev.paddock.services.engine.StageContext;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.source.ModelInspector;
import dev.paddock.services.source.ModelSource;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Target;
import dev.paddock.services.weights.DeleteWeightsStage;
import dev.paddock.services.weights.WeightsTable;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out, before any real work, whether the model can be served as asked, and pins its exact files. */
final class CheckStage implements Stage<Submission> {
    private static final int MAX_NAMED = 20;

    @Override
    public Outcome run(StageContext<Submission> context) {
        Submission submission = context.subject();
        Journal journal = context.journal();
        if (submission.facts() != null) {
            journal.info("Already checked and pinned at " + submission.facts().revision());
            return Outcome.DONE;
        }
        Spec spec = submission.spec();
        Target target = context.target();
        Optional<ModelFacts> shared = journal.read(tx -> new SubmissionSearch(tx).factsOn(submission.deploymentName()));
        if (shared.isPresent()) {
            return join(context, shared.get());
        }
        requireNoOrphan(context);
        ModelSource source = target.sources().open(spec.modelRepo(), spec.revision());
        var inspector = new ModelInspector(source);
        ModelDescription model = inspector.describe(spec.modelFile(), target.wantsGguf(spec));

        String runtime = target.chooseRuntime(spec, model);
        requireContext(submission, model);
        ChatTemplate template = templateFor(spec, model);
        if (model.chatTemplate() != null && spec.formatter().equals(FormatPreset.PLAIN.format())) {
            journal.warnOnce(Submitter.PLAIN_WARNING);
        }
        Footprint footprint = runtime.equals(Spec.VLLM) ? model.footprint() : null;
        if (footprint != null) {
            journal.update(tx -> new DeploymentTable(tx).setFootprint(submission.deploymentName(), footprint));
        }
        // Pinning a large folder is slow, so a lack of room is found first, unless the weights may be there already.
        if (!journal.read(tx -> new WeightsTable(tx).anyFrom(target.name(), source.name()))) {
            target.weights()
                    .requireRoom(target.adapt(
                            new WeightsPlan(source.name(), "", spec.quantization(), model.files()), spec, model));
        }
        long parameters = inspector.parameters(model);
        WeightsPlan plan = target.adapt(source.pin(model.files(), spec.quantization(), context::report), spec, model);

        if (!plan.quantization().equals(spec.quantization())) {
            journal.warnOnce("The model is already quantized, so it is served as it is, not as " + spec.quantization());
        }
        if (target instanceof Cluster cluster) {
            var weights = new Weights(plan.idOn(target.name()), plan, spec.jobName(submission.deploymentName()));
            cluster.preflight(new Servers.Definition(
                            context.subject().deploymentName().value(),
                            runtime,
                            weights,
                            spec,
                            submission.capacity(),
                            submission.replicas(),
                            footprint))
                    .forEach(journal::warnOnce);
        }
        // A resubmission holds its predecessor's weights, which are of no use if the source has changed since.
        if (context.journal()
                        .read(tx -> new WeightsTable(tx).of(context.subject()))
                        .filter(held -> !held.id().equals(plan.idOn(target.name())))
                        .isPresent()
                && new DeleteWeightsStage().run(context) instanceof Outcome.Unfinished unfinished) {
            return unfinished;
        }
        return journal.write(tx -> {
            if (!new WeightsTable(tx).refer(submission, plan)) {
                return new Outcome.Retry(new Problem(
                        "Another submission's teardown is deleting these same weights.",
                        "Let that teardown finish, then retry."));
            }
            new SubmissionTable(tx)
                    .setFacts(
                            submission.id(),
                            new ModelFacts(model.architecture(), parameters, plan.revision(), runtime, template));
            journal.log(tx, LogLine.Level.INFO, "Pinned " + source.name() + " at " + plan.revision());
            new SubmissionTable(tx)
                    .expectedRevision(submission.id())
                    .filter(expected -> !expected.equals(plan.revision()))
                    .ifPresent(expected -> {
                        String change = new SpecChange(
                                        spec.fromFolder() ? "the folder's files" : "commit", expected, plan.revision())
                                .toString();
                        new SubmissionTable(tx)
                                .record(submission.id(), HistoryEntry.ENGINE, Event.other("source changed"), change);
                        journal.log(
                                tx,
                                LogLine.Level.WARN,
                                "The model has changed since the version that this one was resubmitted from; "
                                        + change);
                    });
            journal.log(
                    tx,
                    LogLine.Level.INFO,
                    model.architecture() + ", " + Units.parameters(parameters) + " parameters, "
                            + Units.bytes(plan.sourceBytes()) + " in "
                            + Units.count(plan.files().size(), "file") + "; the " + runtime + " runtime will serve it");
            List<String> leftOut = inspector.leftOut(model);
            if (!leftOut.isEmpty()) {
                journal.log(
                        tx,
                        LogLine.Level.INFO,
                        "Not copied: " + leftOut.stream().limit(MAX_NAMED).collect(joining(", "))
                                + (leftOut.size() > MAX_NAMED ? " and " + (leftOut.size() - MAX_NAMED) + " more" : ""));
            }

            return Outcome.DONE;
        });
    }

    /** One of our own is an orphan, whose weights may be any. */
    private static void requireNoOrphan(StageContext<Submission> context) {
        Submission submission = context.subject();
        Servers servers = context.target().servers();
        Jobs jobs = context.target().jobs();
        String server = submission.deploymentName().value();
        String job = submission.spec().jobName(submission.deploymentName());
        if ((servers.seemsToExist(server) && !(servers.observe(server) instanceof Servers.Absent))
                || (jobs.seemsToExist(job) && !(jobs.observe(job) instanceof Jobs.Absent))) {
            throw StageException.failed(
                    "An orphan of this workspace has the name " + server + ", or that of its job.",
                    (submission.onCluster()
                                    ? "Clean it up on the Cluster screen"
                                    : "Remove it with `paddock workspace clean`")
                            + " and retry, or resubmit to take the next name.");
        }
    }

    /** A version that shares a server has that server's weights, whatever the source holds by now. */
    private static Outcome join(StageContext<Submission> context, ModelFacts facts) {
        SubmissionId id = context.subject().id();
        Spec spec = context.subject().spec();
        ChatTemplate template = !spec.formatter().chatTemplate()
                ? null
                : facts.chatTemplate() != null
                        ? facts.chatTemplate()
                        : templateFor(
                                spec, context.target().describe(spec, spec.fromFolder() ? null : facts.revision()));
        context.journal().update(tx -> {
            new SubmissionTable(tx).setFacts(id, facts.with(template));
            Sharing.overCapacity(
                            new SubmissionTable(tx).get(id), context.subject().spec())
                    .ifPresent(why -> {
                        throw StageException.failed(why, "Resubmit it with a server of its own.");
                    });
            context.journal()
                    .log(
                            tx,
                            LogLine.Level.INFO,
                            "Sharing the deployment " + context.subject().deploymentName() + ", which is pinned at "
                                    + facts.revision());
        });
        return Outcome.DONE;
    }

    /** Null unless it is the spec's formatter. */
    private static @Nullable ChatTemplate templateFor(Spec spec, ModelDescription model) {
        ChatTemplate template = model.chatTemplate();
        if (!spec.formatter().chatTemplate()) {
            return null;
        }
        if (template == null) {
            throw StageException.failed(
                    "The model has no chat template of its own.",
                    "Resubmit with a preset as the formatter; a base model takes plain.");
        }
        try {
            new ChatFormatter(template, true, InstantSource.system(), () -> false).render(Conversation.EXAMPLE);
        } catch (BadInputException e) {
            throw StageException.failed(
                    String.valueOf(e.getMessage()),
                    "Resubmit with a preset as the formatter, or with templates of your own.");
        }
        return template;
    }

    private static void requireContext(Submission submission, ModelDescription model) {
        GenerationParams params = submission.spec().generationParams();
        Integer limit = model.contextTokens();
        if (limit == null || submission.capacity().contextTokens() <= limit) {
            return;
        }
        Problem problem = params.contextTokens() > limit
                ? new Problem(
                        "The context is too long: max_input_tokens (" + params.maxInputTokens()
                                + ") plus max_output_tokens (" + params.maxOutputTokens()
                                + ") is more than the model's " + limit + " tokens.",
                        "Resubmit with "
                                + (limit > params.maxOutputTokens()
                                        ? "max_input_tokens of " + (limit - params.maxOutputTokens()) + " or less."
                                        : "lower limits."))
                : new Problem(
                        "The context is too long: its server is to offer "
                                + submission.capacity().contextTokens() + " tokens, and the model has " + limit + ".",
                        "Resubmit with serving.max_model_len of " + limit + " or less.");
        throw new StageException(new Outcome.Failed(problem.with(Shortage.context(limit))));
    }
}
