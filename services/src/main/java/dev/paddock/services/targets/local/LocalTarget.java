package dev.paddock.services.targets.local;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.Profiling;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.targets.TargetKind;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.runtime.LocalPrograms;
import dev.paddock.services.runtime.LocalRuntime;
import dev.paddock.services.runtime.RuntimeOffer;
import dev.paddock.services.runtime.Runtimes;
import dev.paddock.services.source.Hub;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.source.Sources;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.targets.LocalSettings;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.WeightStore;
import dev.paddock.services.targets.local.upload.WeightsFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** This computer. */
public final class LocalTarget implements Target {

    private static final Duration POLL = Duration.ofMillis(200);

    private final String name;
    private final LocalSettings settings;
    private final Sources sources;
    private final LocalPrograms programs;
    private final LocalWeights weights;
    private final LocalJobs jobs;
    private final LocalServers servers;

    /** @param folder holds everything this target creates, and nothing else */
    public LocalTarget(String name, Path folder, LocalSettings settings, Map<String, String> environment) {
        this.name = name;
        this.settings = settings;
        this.sources = new Sources((repository, revision) -> new Hub(environment).open(repository, revision));
        // A server loads only local files, so it is given no credentials.
        var forServers = new HashMap<>(environment);
        Secrets.VARIABLES.forEach(forServers::remove);
        this.programs = new LocalPrograms(settings.vllm(), settings.llamaServer(), forServers);
        this.weights = new LocalWeights(name, folder.resolve("weights"));
        this.jobs = new LocalJobs(folder.resolve("jobs"), weights, environment);
        this.servers = new LocalServers(folder.resolve("servers"), weights, programs, settings.startTimeout());
    }

    @Override
    public TargetId id() {
        return new TargetId(name, TargetKind.LOCAL);
    }

    @Override
    public Sources sources() {
        return sources;
    }

    @Override
    public List<RuntimeOffer> runtimes() {
        return Runtimes.LOCAL.stream()
                .map(runtime -> runtime.offer(programs))
                .sorted(Comparator.comparing(RuntimeOffer::name))
                .toList();
    }

    @Override
    public String chooseRuntime(Spec spec, ModelDescription model) {
        var objections = new ArrayList<Problem>();
        for (LocalRuntime runtime : Runtimes.LOCAL) {
            RuntimeOffer offer = runtime.offer(programs);
            if ((spec.runtime() == null || spec.runtime().equals(offer.name())) && offer.takes(spec, model)) {
                Optional<Problem> objection = runtime.objection(spec, model)
                        .or(() -> runtime.absence(programs))
                        .or(() -> unusedServing(runtime, spec));
                if (objection.isEmpty()) {
                    return offer.name();
                }
                objections.add(objection.get());
                if (offer.installed()) {
                    // The next one would quietly put on the CPU what was meant for the GPU.
                    break;
                }
            }
        }
        throw new StageException(new Outcome.Failed(
                objections.isEmpty()
                        ? new Problem(
                                "The model is in " + Units.word(model.format())
                                        + " format, which cannot be served with runtime "
                                        + requireNonNullElse(spec.runtime(), "automatic") + " and quantization "
                                        + spec.quantization() + ".",
                                "Resubmit with neither set; `paddock target list` shows what each runtime takes.")
                        : objections.getLast()));
    }

    @Override
    public int maxParallelRuns() {
        return settings.maxParallelRuns();
    }

    @Override
    public Optional<Integer> gpuCap() {
        return Optional.empty();
    }

    @Override
    public StressPlan stressPlan(Spec spec) {
        return settings.stress();
    }

    @Override
    public Profiling profiling() {
        return settings.profiling();
    }

    @Override
    public String setting(String key) {
        return key + " in settings.yaml, restart Paddock";
    }

    @Override
    public void awaitChange(String workload) {
        Pause.of(POLL);
    }

    @Override
    public List<Check> doctor() {
        Stream<Check> programs = runtimes().stream()
                .map(offer -> offer.installed()
                        ? Check.ok(offer.name(), "The runtime is installed.")
                        : Check.warning(
                                offer.name(), "The runtime is not installed.", "To use it, " + offer.absence() + "."));
        return Stream.concat(Stream.of(weights.checkDisk()), programs).toList();
    }

    @Override
    public List<Inventory.Resource> resources() {
        Stream<Inventory.Resource> stored = SafeFiles.folders(weights.root()).stream()
                .map(folder -> new Inventory.Resource(
                        Inventory.Resource.Type.WEIGHTS,
                        String.valueOf(folder.getFileName()),
                        folder.toString(),
                        Units.bytes(new WeightsFolder(folder).bytesOnDisk()),
                        null));
        return Stream.of(servers.list(Inventory.Resource.Type.SERVER), jobs.list(Inventory.Resource.Type.JOB), stored)
                .flatMap(Function.identity())
                .toList();
    }

    @Override
    public void remove(Inventory.Resource resource) {
        switch (resource.kind()) {
            case SERVER -> servers.remove(resource.name());
            case JOB -> jobs.remove(resource.name());
            case WEIGHTS -> SafeFiles.deleteTree(weights.folder(resource.name()).root());
        }
    }

    @Override
    public Jobs jobs() {
        return jobs;
    }

    @Override
    public Servers servers() {
        return servers;
    }

    @Override
    public WeightStore weights() {
        return weights;
    }

    private static Optional<Problem> unusedServing(LocalRuntime runtime, Spec spec) {
        return spec.serving().toDocument().keySet().stream()
                .filter(key -> !key.equals("replicas") && !runtime.servingKeys().contains(key))
                .findFirst()
                .map(key -> new Problem(
                        "The " + runtime.name() + " runtime has no use for serving." + key + ".",
                        "Resubmit without it, or with another runtime."));
    }
}
