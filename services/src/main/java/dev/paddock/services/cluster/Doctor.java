package dev.paddock.services.cluster;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.cluster.Check;
import dev.paddock.model.cluster.ClusterSettings;
import dev.paddock.model.cluster.TargetField;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.run.SetbackException;
import dev.paddock.model.spec.GenerationParams;
import dev.paddock.model.spec.Spec;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.kubernetes.Kind;
import dev.paddock.services.s3.Bucket;
import dev.paddock.services.targets.Outage;
import dev.paddock.services.targets.Servers;
import io.fabric8.kubernetes.api.model.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Tries everything that a deployment will need. It leaves nothing behind but the bucket, if that was missing. */
record Doctor(Site site, Bucket bucket) {
    List<Check> examine() {
        ClusterSettings settings = site.settings();
        var storage = new StorageChecks(site, bucket);
        Check cluster = attempt("Cluster", this::cluster);
        var checks = new ArrayList<>(List.of(cluster));
        boolean reachable = cluster.result() == Check.Result.OK;
        if (reachable) {
            checks.add(attempt("Permissions", this::permissions));
            checks.add(attempt("Jobs", this::jobs));
            checks.add(attempt("Serving", this::serving));
            checks.add(attempt("GPUs", this::gpus));
            checks.add(attempt("S3 Secret", storage::credentialsSecret));
            settings.optional(TargetField.HUB_SECRET)
                    .ifPresent(_ -> checks.add(attempt("Hub Secret", this::hubSecret)));
        }
        if (reachable || !settings.is(TargetField.S3_CREDENTIALS, "secret")) {
            checks.add(attempt("S3", storage::roundTrip));
        }
        return checks;
    }

    private static Check attempt(String name, Function<String, Check> check) {
        try {
            return check.apply(name);
        } catch (SetbackException e) {
            Problem problem = e.setback().problem();

            return Check.failed(name, problem.cause(), problem.nextStep().replace(Outage.KEEPS_TRYING, ""));
        }
    }

    private Check cluster(String name) {
        // The version is public, so it is this call that shows whether the credentials are accepted.
        new Permission("list", "", "pods", null).grantedBy(site.api());
        return Check.ok(
                name,
                site.api()
                        .call(client ->
                                "Kubernetes " + client.getKubernetesVersion().getGitVersion() + " answers at "
                                        + client.getMasterUrl().getAuthority() + "."));
    }

    private Check permissions(String name) {
        List<Permission> needed = Permission.neededOn(site.settings());
        Map<String, String> missing = needed.stream()
                .gather(Gatherers.mapConcurrent(
                        8, permission -> Optional.of(permission).filter(asked -> !asked.grantedBy(site.api()))))
                .flatMap(Optional::stream)
                .collect(Collectors.groupingBy(
                        Permission::object, LinkedHashMap::new, Collectors.mapping(Permission::verb, joining(", "))));
        return missing.isEmpty()
                ? Check.ok(
                        name,
                        "All " + needed.size() + " are granted in "
                                + site.namespace().name() + ".")
                : Check.failed(
                        name,
                        "Missing: "
                                + missing.entrySet().stream()
                                        .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
                                        .collect(joining("; "))
                                + ".",
                        "Have an administrator apply installer/rbac.yaml in "
                                + site.namespace().name() + ", with your Secrets' names, and bind it to you.");
    }

    private Check jobs(String name) {
        site.namespace().tryOut(new JobManifest(parts()).build(sample()));
        return Check.ok(name, "A trial Job passes validation. Images are pulled only by a real one.");
    }

    private Check serving(String name) {
        ClusterSettings settings = site.settings();
        boolean kserve = site.usesKserve();
        if (kserve && !site.namespace().knows(Kind.INFERENCE_SERVICE)) {
            return Check.failed(
                    name,
                    "KServe is not installed.",
                    "Install it, or set " + settings.describe(TargetField.SERVING) + " to deployment.");
        }
        if (kserve && site.namespace().name().length() > ServerName.LONGEST_NAMESPACE) {
            return Check.failed(
                    name,
                    "The namespace's name leaves no room in KServe's host names.",
                    "Use one of at most " + ServerName.LONGEST_NAMESPACE + " characters.");
        }
        if (kserve
                && settings.knative()
                && !site.api().call(client -> client.hasApiGroup("serving.knative.dev", true))) {
            return Check.failed(
                    name,
                    "Knative is not installed.",
                    "Set " + settings.describe(TargetField.KSERVE_MODE) + " to Standard.");
        }
        var server = new Servers.Definition(
                "paddock-doctor", ClusterRuntime.VLLM.word(), sample(), GenerationParams.DEFAULTS, 1);
        new ServerManifest(parts(), server, 0).build(kserve).forEach(site.namespace()::tryOut);
        return Check.ok(
                name,
                kserve
                        ? "KServe accepts a trial InferenceService in " + settings.text(TargetField.KSERVE_MODE)
                                + " mode."
                        : (settings.is(TargetField.SERVING, "auto") ? "There is no KServe. " : "")
                                + "A trial Deployment and Service pass validation.");
    }

    private Check gpus(String name) {
        ClusterSettings settings = site.settings();
        List<Node> all = GpuSurvey.nodes(site).orElse(null);
        if (all == null) {
            return Check.warning(
                    name,
                    "Nodes may not be listed, so GPUs cannot be counted.",
                    "Bind the ClusterRole in installer/rbac.yaml. Deployments work without it.");
        }
        String resource = settings.text(TargetField.GPU_RESOURCE);
        var matching = all.stream()
                .filter(GpuSurvey::usable)
                .filter(node -> node.getMetadata()
                        .getLabels()
                        .entrySet()
                        .containsAll(settings.nodeSelector(settings.hasGpus()).entrySet()))
                .filter(node -> !settings.hasGpus() || GpuSurvey.gpus(node, resource) > 0)
                .toList();
        if (matching.isEmpty()) {
            String types = all.stream()
                    .flatMap(node ->
                            Stream.ofNullable(node.getMetadata().getLabels().get(ClusterSettings.GPU_TYPE_LABEL)))
                    .distinct()
                    .sorted()
                    .collect(joining(", "));
            // Only a warning, because an autoscaler may add the first node when a pod asks for it.
            return Check.warning(
                    name,
                    "No ready node " + (settings.hasGpus() ? "with " + resource + " " : "")
                            + "matches the GPU type and node selector."
                            + (types.isEmpty() ? "" : " The cluster has: " + types + "."),
                    "Unless an autoscaler adds such nodes, correct those settings or install the GPU device plugin. To run on CPUs, set gpu_memory_gb to 0.");
        }
        var open = matching.stream()
                .filter(node -> untolerated(node).findAny().isEmpty())
                .toList();
        if (open.isEmpty()) {
            return Check.failed(
                    name,
                    "The matching nodes are tainted.",
                    "Add " + untolerated(matching.getFirst()).collect(joining(",")) + " to "
                            + settings.describe(TargetField.TOLERATIONS) + ".");
        }
        return Check.ok(
                name,
                settings.hasGpus()
                        ? Units.count(
                                        open.stream()
                                                .mapToInt(node -> GpuSurvey.gpus(node, resource))
                                                .sum(),
                                        "GPU") + " on " + Units.count(open.size(), "matching node") + "."
                        : "The target runs on CPUs, on " + Units.count(open.size(), "matching node") + ".");
    }

    private Stream<String> untolerated(Node node) {
        return Stream.ofNullable(node.getSpec())
                .flatMap(spec -> spec.getTaints().stream())
                .filter(taint -> !"PreferNoSchedule".equals(taint.getEffect()))
                .filter(taint -> site.settings().tolerations().stream()
                        .noneMatch(tolerated -> tolerated.key().equals(taint.getKey())
                                && (tolerated.value() == null
                                        || tolerated.value().equals(taint.getValue()))
                                && (tolerated.effect() == null
                                        || tolerated.effect().equals(taint.getEffect()))))
                .map(taint -> taint.getKey() + ":" + taint.getEffect());
    }

    private Check hubSecret(String name) {
        site.hubToken();
        return Check.ok(
                name,
                "The Secret " + site.settings().text(TargetField.HUB_SECRET)
                        + " holds a token, which is tried with each submission.");
    }

    private Manifests parts() {
        return new Manifests(site.settings(), site.ownership());
    }

    private static Weights sample() {
        return new Weights(
                "doctor",
                new WeightsPlan("doctor/trial", "main", Spec.UNQUANTIZED, List.of()),
                "paddock-doctor-uploader");
    }
}
