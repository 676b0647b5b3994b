package dev.paddock.services.sweep;

import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.fields.Documents;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.sizing.Footprint;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.StageKind;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.sweep.Sweep;
import dev.paddock.model.sweep.Variation;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.deployment.DeploymentTable;
import dev.paddock.services.deployment.GpuTable;
import dev.paddock.services.runtime.Runtimes;
import dev.paddock.services.sizing.Sizes;
import dev.paddock.services.submission.Assignments;
import dev.paddock.services.submission.Resubmissions;
import dev.paddock.services.submission.Sharing;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.Targets;
import dev.paddock.services.weights.WeightsTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out a sweep's versions, which of them share a server, and what they will take. */
record SweepPlanner(Store store, Targets targets, Submitter submitter, Resubmissions resubmissions) {
    private record Combination(Map<String, Object> document, List<String> assignments) {}

    SweepPlan plan(SubmissionId id, List<Variation> variations) {
        SubmissionState state = store.read(tx -> new SubmissionSearch(tx).state(id));
        Submission base = state.submission();
        List<String> fields = variations.stream()
                .map(variation -> Assignments.path(variation.field()))
                .toList();
        requireSensible(variations, fields);
        String target = base.imported() ? null : base.target();
        Map<String, Object> start = resubmissions.startingPoint(base, target);
        // A branch that moves meanwhile must not become a second difference.
        boolean pinned = Resubmissions.commitOf(base).isPresent()
                && !fields.contains("model_repo")
                && !fields.contains("revision");
        var servers = new ArrayList<Map<String, Object>>();
        var versions = new ArrayList<SweepPlan.Version>();
        for (Combination combination :
                combinations(pinned ? Resubmissions.atSameCommit(start, base) : start, variations)) {
            Submitter.Draft draft = submitter.draft(combination.document(), target);
            String assignments = String.join(" ", combination.assignments());
            if (versions.stream().anyMatch(other -> other.draft().spec().equals(draft.spec()))) {
                throw new BadInputException(assignments + " is the same as an earlier version. Give each value once.");
            }
            if (base.runtime() != null && !fields.contains("runtime")) {
                Runtimes.of(base).objection(draft.spec().generationParams()).ifPresent(problem -> {
                    throw new BadInputException(problem.cause() + " Leave that value out.");
                });
            }
            versions.add(new SweepPlan.Version(
                    draft,
                    assignments,
                    Sharing.obstacle(base, draft).isEmpty() ? SweepPlan.BASE_SERVER : serverOf(draft.spec(), servers)));
        }
        return new SweepPlan(base, fields, versions, outlook(state, versions));
    }

    private static void requireSensible(List<Variation> variations, List<String> fields) {
        if (variations.isEmpty()) {
            throw new BadInputException("Give a field and its values, such as temperature=0.7,0.9,1.1.");
        }
        if (Set.copyOf(fields).size() < fields.size()) {
            throw new BadInputException("A field is varied twice. Give all of its values at once.");
        }
        if (variations.stream()
                        .mapToDouble(variation -> variation.values().size())
                        .reduce(1, (a, b) -> a * b)
                > Sweep.MAX_VERSIONS) {
            throw new BadInputException("That makes more than the limit of " + Sweep.MAX_VERSIONS
                    + " versions. Give fewer values, or vary one field at a time.");
        }
    }

    private static List<Combination> combinations(Map<String, Object> start, List<Variation> variations) {
        List<Combination> all = List.of(new Combination(start, List.of()));
        for (Variation variation : variations) {
            all = all.stream()
                    .flatMap(before -> variation.values().stream()
                            .map(value -> new Combination(
                                    SpecReader.overlay(
                                            before.document(),
                                            Assignments.of(Assignments.path(variation.field()), value)),
                                    Stream.concat(
                                                    before.assignments().stream(),
                                                    Stream.of(variation.field() + "=" + value))
                                            .toList())))
                    .toList();
        }
        return all;
    }

    /** @param known what tells each new server from the others, to which this spec's is added if it is none of them */
    private static int serverOf(Spec spec, List<Map<String, Object>> known) {
        Map<String, Object> fixed = Documents.flatten(spec.toDocument());
        fixed.keySet().removeIf(Sharing::allowsChanging);
        if (!known.contains(fixed)) {
            known.add(fixed);
        }
        return known.indexOf(fixed) + 1;
    }

    private List<String> outlook(SubmissionState base, List<SweepPlan.Version> versions) {
        List<Submitter.Draft> servers = versions.stream()
                .filter(version -> version.server() != SweepPlan.BASE_SERVER)
                .collect(Collectors.toMap(SweepPlan.Version::server, SweepPlan.Version::draft, (first, _) -> first))
                .values()
                .stream()
                .toList();
        long joining = versions.stream()
                .filter(version -> version.server() == SweepPlan.BASE_SERVER)
                .count();
        var lines = new ArrayList<String>();
        lines.add(Units.count(versions.size(), "version")
                + (servers.isEmpty()
                        ? " on the server of " + base.id() + ", with no upload, no start and no further GPU."
                        : joining == 0
                                ? " on " + Units.count(servers.size(), "new server") + "."
                                : ": " + joining + " on the server of " + base.id() + ", and the others on "
                                        + Units.count(servers.size(), "new server") + "."));
        lines.add(time(base, versions.size(), servers.size()));
        if (!servers.isEmpty()) {
            lines.addAll(gpus(base.submission(), servers));
        }
        return lines;
    }

    /** The stress check and what follows it come for each version, and the stages before them for each server. */
    private String time(SubmissionState base, int versions, int servers) {
        Duration total = Duration.ZERO;
        for (StageRun stage : base.stages()) {
            boolean ofServer = StageKind.named(stage.name())
                    .filter(kind -> kind != StageKind.STRESS)
                    .isPresent();
            if (stage.state() == RunState.DONE) {
                total = total.plus(
                        stage.duration(store.now()).orElse(Duration.ZERO).multipliedBy(ofServer ? servers : versions));
            }
        }
        return base.p50Seconds() == null
                ? "The time is unknown, because " + base.id() + " has not been measured."
                : "One after another they take about " + Units.duration(total) + ", going by the stages of " + base.id()
                        + (servers == 0 ? "." : ". Weights that must be prepared anew add to that.");
    }

    private List<String> gpus(Submission base, List<Submitter.Draft> servers) {
        Target target = targets.named(servers.getFirst().target());
        if (!(target instanceof Cluster)) {
            return List.of("The new servers run side by side on this computer, so each needs memory of its own.");
        }
        Optional<Footprint> model = base.imported()
                ? Optional.empty()
                : store.read(tx -> new DeploymentTable(tx)
                        .footprint(base.deploymentName())
                        .or(() -> new WeightsTable(tx)
                                .of(base)
                                .map(weights -> Footprint.unknown(weights.plan().sourceBytes()))));
        if (!targets.settings(target.name()).hasGpus()) {
            return List.of("They run on CPUs.");
        }
        if (model.isEmpty()
                || servers.stream()
                        .anyMatch(server ->
                                !server.spec().modelRepo().equals(base.spec().modelRepo()))) {
            return List.of("Their GPUs are known once each model has been checked.");
        }
        IntSummaryStatistics gpus = servers.stream()
                .mapToInt(server -> {
                    Sizing sizing = new Sizes(targets)
                            .size(model.get(), server.spec(), target.name())
                            .orElseThrow();
                    if (!sizing.fits()) {
                        throw new BadInputException(
                                "One of the versions would not fit. " + sizing.describe() + " Leave its value out.");
                    }
                    return sizing.gpus()
                            * Objects.requireNonNullElse(server.spec().serving().replicas(), 1);
                })
                .summaryStatistics();
        long spare = target.gpuCap()
                .map(cap -> Math.max(0, cap - store.read(tx -> new GpuTable(tx).heldOn(target.name()))))
                .orElse(Integer.MAX_VALUE);
        return List.of(
                "The new servers need " + Units.count(gpus.getSum(), "GPU") + " in all"
                        + (spare >= gpus.getSum()
                                ? "."
                                : spare >= gpus.getMax()
                                        ? ", and the cap leaves " + spare
                                                + ". They take turns: a version that has been measured is deactivated for the next."
                                        : ", and the cap leaves " + spare
                                                + ", which is too few for the largest. It waits until you deactivate something."));
    }
}
