package dev.paddock.services.testing;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.Gate;
import dev.paddock.model.load.Hardware;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Profiling;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.inference.Address;
import dev.paddock.services.io.Pause;
import dev.paddock.services.runtime.RuntimeOffer;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.source.Sources;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.Target;
import dev.paddock.services.targets.WeightStore;
import dev.paddock.services.targets.Workloads;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A target in memory, whose jobs and servers do as a test says. */
public class FakeTarget implements Target {
    public static final int STRESS_REQUESTS = 3;

    public final FakeModelServer model = new FakeModelServer();
    /** Of each replica. */
    public volatile int gpus;

    /** The one that it chooses for every model. */
    public volatile String runtime = "embedded";

    public volatile Gate gate = Gate.NO_FAILURES;
    public volatile Profiling profiling = new Profiling(false, LoadPlan.BUDGET_SECONDS);

    public final FakeJobs jobs = new FakeJobs();
    public final FakeServers servers = new FakeServers();
    public final Set<String> storedWeights = ConcurrentHashMap.newKeySet();

    public static class FakeWorkloads<S> implements Workloads {
        public final Map<String, S> existing = new ConcurrentHashMap<>();
        public final AtomicInteger starts = new AtomicInteger();
        /** While set, removal has no effect. */
        public volatile boolean stuck;

        @Override
        public boolean exists(String name) {
            return existing.containsKey(name);
        }

        @Override
        public Output output(String name, String cursor) {
            String end = "start " + starts.get();
            return exists(name) && !cursor.equals(end)
                    ? Output.plain(List.of("output of " + end), end)
                    : new Output(List.of(), cursor);
        }

        @Override
        public void remove(String name) {
            if (!stuck) {
                existing.remove(name);
            }
        }
    }

    public final class FakeJobs extends FakeWorkloads<Weights> implements Jobs {
        public volatile int gpus;
        /** How jobs end; while null they keep running. */
        public volatile Outcome outcome = Outcome.DONE;

        @Override
        public Jobs.State observe(String name) {
            Weights weights = existing.get(name);
            Outcome ending = outcome;
            if (weights == null || ending == null) {
                return weights == null
                        ? new Jobs.Absent()
                        : new Jobs.Running(new Progress(1000, 4000, Progress.Unit.BYTES));
            }
            if (ending.equals(Outcome.DONE)) {
                storedWeights.add(weights.id());
            }
            return new Ended(ending);
        }

        @Override
        public int gpus(Weights weights) {
            return gpus;
        }

        @Override
        public void start(Weights weights) {
            if (existing.putIfAbsent(weights.jobName(), weights) == null) {
                starts.incrementAndGet();
            }
        }
    }

    public final class FakeServers extends FakeWorkloads<Servers.State> implements Servers {
        public volatile boolean crashOnStart;
        /** While set, every look at a server throws it. */
        public volatile StageException obstacle;

        @Override
        public Optional<Sizing> size(Definition server) {
            return Optional.of(new Sizing(1, gpus, 80, null, null, null));
        }

        @Override
        public Duration startTimeout(Weights weights) {
            return Duration.ofMinutes(10);
        }

        @Override
        public boolean seemsToExist(String name) {
            return !(observe(name) instanceof Servers.Absent);
        }

        @Override
        public Servers.State observe(String name) {
            StageException thrown = obstacle;
            if (thrown != null) {
                throw thrown;
            }
            return existing.getOrDefault(name, new Servers.Absent());
        }

        @Override
        public Hardware hardware(String name) {
            return new Hardware(gpus == 0 ? Map.of() : Map.of("H100", gpus), 1);
        }

        @Override
        public String manifest(Definition server) {
            return "serve " + server.name();
        }

        @Override
        public void start(Definition server) {
            if (existing.putIfAbsent(
                            server.name(),
                            crashOnStart
                                    ? new Stopped(null)
                                    : new Servers.Running(new Address(model.url()), 1, 1, null))
                    == null) {
                starts.incrementAndGet();
            }
        }

        public void crashAll() {
            existing.replaceAll((_, _) -> new Stopped(null));
        }
    }

    @Override
    public TargetId id() {
        return TargetId.parse(TargetId.LOCAL);
    }

    @Override
    public Sources sources() {
        return new Sources((repository, _) -> {
            throw StageException.failed(repository + " does not exist.", "Check the spelling.");
        });
    }

    @Override
    public List<RuntimeOffer> runtimes() {
        return List.of(
                new RuntimeOffer("embedded", ModelDescription.Format.SAFETENSORS, List.of("none", "q4"), null),
                new RuntimeOffer("vllm", ModelDescription.Format.SAFETENSORS, List.of("none"), null));
    }

    @Override
    public String chooseRuntime(Spec spec, ModelDescription description) {
        return runtime;
    }

    @Override
    public int maxParallelRuns() {
        return 2;
    }

    @Override
    public Optional<Integer> gpuCap() {
        return Optional.empty();
    }

    @Override
    public String setting(String key) {
        return key;
    }

    @Override
    public void awaitChange(String workload) {
        Pause.of(Duration.ofMillis(20));
    }

    @Override
    public List<Check> doctor() {
        return List.of(Check.ok("Memory", name() + " is in memory."));
    }

    @Override
    public StressPlan stressPlan(Spec spec) {
        return new StressPlan(STRESS_REQUESTS, Duration.ofMinutes(1), gate);
    }

    @Override
    public Profiling profiling() {
        return profiling;
    }

    @Override
    public List<Inventory.Resource> resources() {
        return Stream.concat(
                        servers.existing.keySet().stream().map(name -> resource(Inventory.Resource.Type.SERVER, name)),
                        storedWeights.stream().map(id -> resource(Inventory.Resource.Type.WEIGHTS, id)))
                .toList();
    }

    public static Inventory.Resource resource(Inventory.Resource.Type kind, String name) {
        return new Inventory.Resource(kind, name, "memory/" + name, "there", null);
    }

    @Override
    public void remove(Inventory.Resource resource) {
        servers.existing.remove(resource.name());
        storedWeights.remove(resource.name());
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
        return new WeightStore() {
            @Override
            public void requireRoom(WeightsPlan plan) {}

            @Override
            public boolean complete(Weights weights) {
                return exists(weights);
            }

            @Override
            public boolean exists(Weights weights) {
                return storedWeights.contains(weights.id());
            }

            @Override
            public void delete(Weights weights) {
                storedWeights.remove(weights.id());
            }

            @Override
            public String location(Weights weights) {
                return "memory";
            }
        };
    }
}
