package dev.paddock.services.targets.kubernetes;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.runtime.ClusterRuntime;
import dev.paddock.services.runtime.Runtimes;
import dev.paddock.services.targets.Outage;
import dev.paddock.services.targets.Servers;
import dev.paddock.services.targets.kubernetes.client.ObjectKind;
import dev.paddock.services.targets.kubernetes.s3.Bucket;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/** Tries everything that a deployment will need. It leaves nothing behind but the bucket, if that was missing. */
record Doctor(ClusterConnection connection, Bucket bucket) {
    List<Check> examine() {
        connection.recent().forget();
        ClusterSettings settings = connection.settings();
        var storage = new StorageChecks(connection, bucket);
        Check cluster = attempt("Cluster", this::cluster);
        var checks = new ArrayList<>(List.of(cluster));
        boolean reachable = cluster.result() == Check.Severity.OK;
        if (settings.watchOnly()) {
            return reachable ? List.of(cluster, attempt("Permissions", this::watching)) : checks;
        }
        if (reachable) {
            checks.add(attempt("Permissions", this::permissions));
            checks.add(attempt("Jobs", this::jobs));
            checks.add(attempt("Serving", this::serving));
            checks.add(attempt("Exposure", this::exposure));
            checks.add(attempt("GPUs", this::gpus));
            checks.add(attempt("S3 Secret", storage::credentialsSecret));
            settings.optional(TargetField.HUB_SECRET)
                    .ifPresent(_ -> checks.add(attempt("Hub Secret", this::hubSecret)));
            settings.optional(TargetField.API_KEY_SECRET)
                    .ifPresent(_ -> checks.add(attempt("API key Secret", this::apiKeySecret)));
        }
        if (reachable || !settings.is(TargetField.S3_CREDENTIALS, "secret")) {
            checks.add(attempt("S3", storage::roundTrip));
        }
        return checks;
    }

    static Check attempt(String name, Function<String, Check> check) {
        try {
            return check.apply(name);
        } catch (StageException e) {
            Problem problem = e.outcome().problem();

            return Check.failed(name, problem.cause(), problem.nextStep().replace(Outage.KEEPS_TRYING, ""));
        }
    }

    private Check cluster(String name) {
        // The version is public, so it is this call that shows whether the credentials are accepted.
        new Permission("list", "", "pods", null).grantedBy(connection.api());
        return Check.ok(
                name,
                connection
                        .api()
                        .call(client ->
                                "Kubernetes " + client.getKubernetesVersion().getGitVersion() + " answers at "
                                        + client.getMasterUrl().getAuthority() + "."));
    }

    private Check permissions(String name) {
        List<Permission> needed = Permission.neededOn(connection.settings());
        String fix = "Have an administrator apply installer/rbac.yaml in "
                + connection.namespace().name() + ", with your Secrets' names, and bind it to you.";
        String missing = missing(needed);
        if (!missing.isEmpty()) {
            return Check.failed(name, "Missing: " + missing + ".", fix);
        }
        String wanted = missing(Permission.usefulOn(connection.settings(), connection.usesKserve()));
        String unwatched = missing(Permission.watches(connection.usesKserve()));
        if (wanted.isEmpty() && !unwatched.isEmpty()) {
            return Check.warning(
                    name, "Waiting costs the cluster a list every 2 s, for lack of: " + unwatched + ".", fix);
        }
        return wanted.isEmpty()
                ? Check.ok(
                        name,
                        "All that Paddock needs is granted in "
                                + connection.namespace().name() + ".")
                : Check.warning(
                        name,
                        "Pods and names are not fully checked before a deployment, for lack of: " + wanted + ".",
                        fix);
    }

    private Check watching(String name) {
        String fix = "Have an administrator apply installer/rbac-watch.yaml in "
                + connection.namespace().name() + ", and bind it to you.";
        String missing = missing(Permission.toWatch());
        if (!missing.isEmpty()) {
            return Check.failed(name, "Missing: " + missing + ".", fix);
        }
        return connection.settings().optional(TargetField.PROMETHEUS).isPresent()
                        || connection.settings().is(TargetField.SCRAPE, "pod-ip")
                        || connection.grants(Permission.PORT_FORWARD)
                ? Check.ok(
                        name,
                        "All that watching needs is granted in "
                                + connection.namespace().name() + ".")
                : Check.warning(
                        name,
                        "With no port-forward, metrics are read at the pods' addresses, which works only inside the cluster.",
                        fix);
    }

    private String missing(List<Permission> permissions) {
        return permissions.stream()
                .gather(Gatherers.mapConcurrent(
                        8, permission -> Optional.of(permission).filter(asked -> !asked.grantedBy(connection.api()))))
                .flatMap(Optional::stream)
                .collect(Collectors.groupingBy(
                        Permission::object, LinkedHashMap::new, Collectors.mapping(Permission::verb, joining(", "))))
                .entrySet()
                .stream()
                .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
                .collect(joining("; "));
    }

    private Check jobs(String name) {
        Job job = new JobManifest(connection.manifests()).build(sample());
        connection.namespace().tryOut(job);
        PodTemplateSpec pod = job.getSpec().getTemplate();
        return new Admission(connection)
                .of(pod, "job")
                .or(() -> nodeFit().flatMap(fit -> fit.of(pod.getSpec(), "job")))
                .map(concern -> concern.asCheck(name))
                .orElse(Check.ok(
                        name, "The cluster would accept a Job. Only trial pods show that images can be pulled."));
    }

    private Check serving(String name) {
        ClusterSettings settings = connection.settings();
        boolean kserve = connection.usesKserve();
        if (kserve && !connection.namespace().knows(ObjectKind.INFERENCE_SERVICE)) {
            return Check.failed(
                    name,
                    "KServe is not installed.",
                    "Install it, or set " + settings.describe(TargetField.SERVING) + " to deployment.");
        }
        if (kserve && connection.namespace().name().length() > ServerName.LONGEST_NAMESPACE) {
            return Check.failed(
                    name,
                    "The namespace's name leaves no room in KServe's host names.",
                    "Use one of at most " + ServerName.LONGEST_NAMESPACE + " characters.");
        }
        if (kserve
                && settings.knative()
                && !connection.api().call(client -> client.hasApiGroup("serving.knative.dev", true))) {
            return Check.failed(
                    name,
                    "Knative is not installed.",
                    "Set " + settings.describe(TargetField.KSERVE_MODE) + " to Standard.");
        }
        Manifests parts = connection.manifests();
        for (ClusterRuntime runtime : Runtimes.installedOn(settings)) {
            ServerManifest server = sampleServer(parts, runtime, "paddock-doctor");
            server.build(kserve).forEach(connection.namespace()::tryOut);
            Optional<Concern> refusal = new Admission(connection).of(server.pod(kserve), runtime.name() + " server");
            if (refusal.isPresent()) {
                return refusal.get().asCheck(name);
            }
        }
        return Check.ok(
                name,
                kserve
                        ? "KServe would accept an InferenceService in " + settings.text(TargetField.KSERVE_MODE)
                                + " mode."
                        : (settings.is(TargetField.SERVING, "auto") ? "There is no KServe. " : "")
                                + "The cluster would accept a Deployment and a Service.");
    }

    private Check exposure(String name) {
        ClusterSettings settings = connection.settings();
        List<HasMetadata> exposed = connection.serverKinds().contains(ObjectKind.INFERENCE_SERVICE)
                ? connection
                        .namespace()
                        .list(
                                ObjectKind.INFERENCE_SERVICE,
                                connection.ownership().selector())
                        .stream()
                        .filter(ServiceStatus::isPublic)
                        .toList()
                : List.of();
        String named = exposed.stream()
                .map(service ->
                        connection.ownership().workloadOf(service).orElse("") + " (" + ServiceStatus.url(service) + ")")
                .collect(joining(", "));
        if (settings.servesOutside() && connection.usesKserve()) {
            String detail = "KServe gives servers an address outside the cluster."
                    + (named.isEmpty() ? "" : " Public now: " + named + ".");
            return settings.optional(TargetField.API_KEY_SECRET).isPresent()
                    ? Check.ok(name, detail + " New ones ask for the API key.")
                    : Check.warning(
                            name,
                            detail + " Paddock gives them no key to ask for.",
                            "Unless your ingress checks callers, set api_key_secret, or set "
                                    + settings.describe(TargetField.VISIBILITY) + " to private.");
        }
        return exposed.isEmpty()
                ? Check.ok(name, "Servers are reached only from inside the cluster.")
                : Check.warning(
                        name,
                        "Still exposed through KServe's ingress: " + named + ".",
                        "Deactivate and reactivate each, or replace it with `paddock resubmit ID --replace`. Its next server is private.");
    }

    private Check gpus(String name) {
        ClusterSettings settings = connection.settings();
        NodeFit fit = nodeFit().orElse(null);
        if (fit == null) {
            return Check.warning(
                    name,
                    "Nodes may not be listed, so GPUs cannot be counted, nor pods compared with nodes.",
                    "Bind the ClusterRole in installer/rbac.yaml. Deployments work without it.");
        }
        PodSpec pod = sampleServer(connection.manifests(), Runtimes.VLLM, "paddock-doctor")
                .pod(false)
                .getSpec();
        List<Node> open = fit.matching(pod);
        int gpus = open.stream()
                .mapToInt(node -> GpuSurvey.gpus(node, settings.text(TargetField.GPU_RESOURCE)))
                .sum();
        String nodes = Units.count(open.size(), "matching node") + ".";
        return fit.of(pod, "server")
                .or(() -> fit.smallerGpu(pod).map(memory -> fit.wrongGpuMemory(memory, false)))
                .or(() -> Optional.of(new Concern("No matching node is ready.", "Uncordon or repair one.", false))
                        .filter(_ -> open.stream().noneMatch(GpuSurvey::usable)))
                .map(concern -> concern.asCheck(name))
                .orElse(Check.ok(
                        name,
                        settings.hasGpus()
                                ? Units.count(gpus, "GPU") + " on " + nodes
                                : "The target runs on CPUs, on " + nodes));
    }

    private Optional<NodeFit> nodeFit() {
        return GpuSurvey.nodes(connection).map(nodes -> new NodeFit(connection.settings(), nodes));
    }

    private Check apiKeySecret(String name) {
        connection.credential(TargetField.API_KEY_SECRET, ServerManifest.API_KEY);
        return Check.ok(name, "The Secret " + connection.settings().text(TargetField.API_KEY_SECRET) + " holds a key.");
    }

    private Check hubSecret(String name) {
        connection.hubToken();
        return Check.ok(
                name,
                "The Secret " + connection.settings().text(TargetField.HUB_SECRET)
                        + " holds a token, which is tried with each submission.");
    }

    /** The smallest that there could be. */
    static ServerManifest sampleServer(Manifests parts, ClusterRuntime runtime, String name) {
        return new ServerManifest(parts, new Servers.Definition(name, runtime.name(), sample(), Spec.BLANK), 1);
    }

    private static Weights sample() {
        return new Weights(
                "doctor",
                new WeightsPlan("doctor/trial", "main", Spec.UNQUANTIZED, List.of(new SourceFile("model", 1, null))),
                "paddock-doctor-uploader");
    }
}
