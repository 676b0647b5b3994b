package dev.paddock.app.team;

import dev.paddock.app.CommandLineApp;
import dev.paddock.app.cli.Terminal;
import dev.paddock.app.wiring.Diagnostics;
import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.engine.Outcome;
import dev.paddock.model.load.Hardware;
import dev.paddock.model.sizing.GpuNode;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.Proposal;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.inference.Address;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.source.Sources;
import dev.paddock.services.targets.Cluster;
import dev.paddock.services.targets.Jobs;
import dev.paddock.services.targets.ObservedServer;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.WeightStore;
import dev.paddock.services.targets.Workloads;
import dev.paddock.services.testing.FakeTarget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** A cluster in a folder, so that several processes share it. Its ledger has a line for everything ever created. */
final class FileCluster extends FakeTarget implements Cluster {
    static final String WEIGHTS = ".weights";

    /** A near engine always claims a run first, so this target's are left to the {@link RemoteConsole}. */
    static final String REMOTE = "lab";

    private final String name;
    private final int slots;
    private final Path root;
    private final int jobSeconds;

    /** @param jobSeconds a job takes between this and twice as long, and a server a quarter as long to start */
    FileCluster(String name, int slots, Path root, int jobSeconds) {
        this.name = name;
        this.slots = slots;
        this.root = root;
        this.jobSeconds = jobSeconds;
        gpus = 1;
    }

    /** {@code FOLDER JOB_SECONDS ARGUMENTS...}: the real command line, with this in place of Kubernetes. */
    public static void main(String[] args) {
        Diagnostics.install();

        System.exit(CommandLineApp.run(
                Arrays.copyOfRange(args, 2, args.length),
                Terminal.system(),
                System.getenv(),
                Path.of(""),
                folder -> new Paddock(
                        folder,
                        System.getenv(),
                        target -> new FileCluster(
                                target.name(),
                                target.name().equals(REMOTE) ? 0 : 1000,
                                Path.of(args[0]),
                                Integer.parseInt(args[1])))));
    }

    private void create(String name, int seconds) {
        long now = System.currentTimeMillis();
        long ready = now + seconds * 1000L + new SplittableRandom(name.hashCode()).nextLong(seconds * 1000L + 1);
        try {
            // A link appears whole or not at all, and as in Kubernetes a name that is taken creates nothing.
            Files.createSymbolicLink(root.resolve("resources").resolve(name), Path.of(String.valueOf(ready)));
            Files.createFile(root.resolve("ledger").resolve(name + " " + now + " " + ready));
        } catch (FileAlreadyExistsException e) {
            // It is adopted.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** 0 if it does not exist. */
    private long readyAt(String name) {
        try {
            return Long.parseLong(
                    Files.readSymbolicLink(root.resolve("resources").resolve(name))
                            .toString());
        } catch (IOException e) {
            return 0;
        }
    }

    private class Resources implements Workloads {
        @Override
        public boolean exists(String name) {
            return readyAt(name) > 0;
        }

        @Override
        public Output output(String name, String cursor) {
            return exists(name) && cursor.isEmpty()
                    ? Output.plain(List.of("output of " + name), "end")
                    : new Output(List.of(), cursor);
        }

        @Override
        public void remove(String name) {
            SafeFiles.deleteTree(root.resolve("resources").resolve(name));
        }
    }

    private final class FileJobs extends Resources implements Jobs {
        @Override
        public Jobs.State observe(String name) {
            long end = readyAt(name);
            if (end == 0 || end > System.currentTimeMillis()) {
                return end == 0 ? new Jobs.Absent() : new Jobs.Running(null);
            }
            SafeFiles.write(root.resolve("ended").resolve(name), _ -> {});
            return new Ended(Outcome.DONE);
        }

        @Override
        public int gpus(Weights weights) {
            return 0;
        }

        @Override
        public void start(Weights weights) {
            create(weights.jobName() + WEIGHTS, 0);
            create(weights.jobName(), jobSeconds);
        }
    }

    private final class FileServers extends Resources implements Servers {
        @Override
        public Optional<Sizing> size(Definition server) {
            return Optional.of(new Sizing(1, gpus, 80, null, null, null));
        }

        @Override
        public Duration startTimeout(Weights weights) {
            return Duration.ofMinutes(10);
        }

        @Override
        public Servers.State observe(String name) {
            long ready = readyAt(name);
            return ready == 0
                    ? new Servers.Absent()
                    : ready > System.currentTimeMillis()
                            ? new Servers.Starting()
                            : new Servers.Running(new Address(model.url()), 1, 1, null);
        }

        @Override
        public Hardware hardware(String name) {
            return Hardware.UNKNOWN;
        }

        @Override
        public String manifest(Definition server) {
            return "serve " + server.name();
        }

        @Override
        public void start(Definition server) {
            create(server.name(), jobSeconds / 4);
        }
    }

    @Override
    public Jobs jobs() {
        return new FileJobs();
    }

    @Override
    public Servers servers() {
        return new FileServers();
    }

    /** They are partial from just before their job is created, and complete once it has ended. */
    @Override
    public WeightStore weights() {
        return new WeightStore() {
            @Override
            public void requireRoom(WeightsPlan plan) {}

            @Override
            public boolean complete(Weights weights) {
                return exists(weights) && Files.exists(root.resolve("ended").resolve(weights.jobName()));
            }

            @Override
            public boolean exists(Weights weights) {
                return readyAt(weights.jobName() + WEIGHTS) > 0;
            }

            @Override
            public void delete(Weights weights) {
                jobs().remove(weights.jobName() + WEIGHTS);
            }

            @Override
            public String location(Weights weights) {
                return "a folder";
            }
        };
    }

    @Override
    public TargetId id() {
        return TargetId.parse(name);
    }

    @Override
    public Sources sources() {
        return new Sources(
                (_, _) -> new Sources((_, _) -> null).open(root.resolve("model").toString(), null));
    }

    /** Every repository holds the same files, and would otherwise share one job. */
    @Override
    public WeightsPlan adapt(WeightsPlan plan, Spec spec, ModelDescription description) {
        return plan.with(plan.quantization(), Map.of("repository", spec.modelRepo()));
    }

    @Override
    public int maxParallelRuns() {
        return slots;
    }

    @Override
    public Optional<Integer> gpuCap() {
        return Optional.of(1000);
    }

    @Override
    public void awaitChange(String workload) {
        Pause.of(Duration.ofMillis(250));
    }

    @Override
    public void ping() {}

    @Override
    public String preview(SubmissionId id, Spec spec) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<String> preflight(Servers.Definition server) {
        return List.of();
    }

    @Override
    public GpuNode gpuNode(Serving serving) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<Check> trial() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Proposal discover() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void scale(String server, int replicas) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Inventory inventory() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}

    @Override
    public void restart(String server, String replica) {
        throw new UnsupportedOperationException();
    }

    @Override
    public RouteStatus route(String endpoint, boolean isPublic, Supplier<Map<String, Integer>> weights) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Map<DeploymentKey, ObservedServer> others() {
        return Map.of();
    }

    @Override
    public List<Workloads.Line> outputOf(DeploymentKey other, Instant from) {
        return List.of();
    }

    @Override
    public List<String> gpuExporters(Set<String> nodes) {
        return List.of();
    }
}
