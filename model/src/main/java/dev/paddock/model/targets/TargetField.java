package dev.paddock.model.targets;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.Rule;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a cluster target. The form and the command line's options are both made from this list. */
public enum TargetField {
    KUBECONFIG(
            Section.CLUSTER,
            "Kubeconfig",
            Rule.TEXT,
            "",
            "A file, or several as in KUBECONFIG; by default kubectl's own."),
    CONTEXT(Section.CLUSTER, "Context", Rule.TEXT, null, "The kubeconfig context."),
    NAMESPACE(Section.CLUSTER, "Namespace", ClusterRules.NAMESPACE, null, "Where the servers are."),
    SERVICE_ACCOUNT(Section.CLUSTER, "Service account", ClusterRules.NAME, "", "The pods' account, for a cloud role."),

    BUCKET(
            Section.STORAGE,
            "Bucket",
            ClusterRules.BUCKET,
            "",
            "Holds the weights, and is created if it is missing. With no bucket and no worker image, the target only watches."),
    ENDPOINT(Section.STORAGE, "Endpoint", ClusterRules.URL, "", "The S3 address; leave it out for AWS."),
    CLUSTER_ENDPOINT(
            Section.STORAGE, "Endpoint for pods", ClusterRules.URL, "", "Only if pods reach S3 at another address."),
    REGION(Section.STORAGE, "Region", ClusterRules.NAME, "us-east-1", "The bucket's region."),
    ADDRESSING(
            Section.STORAGE,
            "Addressing",
            ClusterRules.oneOf("auto", "path", "virtual"),
            "auto",
            "Auto is path style with an endpoint, and virtual-host style on AWS."),
    CREDENTIALS_SECRET(
            Section.STORAGE,
            "Credentials Secret",
            ClusterRules.NAME,
            "paddock-s3",
            "Holds the pods' S3 keys; none if their account has a role."),
    S3_CREDENTIALS(
            Section.STORAGE,
            "Paddock's own keys",
            ClusterRules.CREDENTIALS,
            "secret",
            "Where Paddock finds S3 keys: secret, environment, role or profile:NAME."),

    WORKER_IMAGE(Section.IMAGES, "Worker image", ClusterRules.IMAGE, "", "Built from installer/worker/Containerfile."),
    FETCH_IMAGE(
            Section.IMAGES,
            "Fetch image",
            ClusterRules.IMAGE,
            "",
            "A worker image without quantizers, which servers pull sooner."),
    VLLM_IMAGE(Section.IMAGES, "vLLM image", ClusterRules.IMAGE, "vllm/vllm-openai:v0.32.0", "Serves safetensors."),
    LLAMA_IMAGE(Section.IMAGES, "llama-server image", ClusterRules.IMAGE, "", "Serves GGUF."),
    MKML_CONVERTER_IMAGE(
            Section.IMAGES, "MKML converter", ClusterRules.IMAGE, "", "Your image that converts a model for MKML."),
    MKML_SERVER_IMAGE(Section.IMAGES, "MKML server", ClusterRules.IMAGE, "", "Your image that serves it."),
    IMAGE_PULL_SECRET(Section.IMAGES, "Pull Secret", ClusterRules.NAME, "", "For a private registry."),

    GPU_TYPE(Section.GPUS, "GPU type", ClusterRules.LABEL_VALUE, "", "A value of the GPU label; by default any."),
    GPU_LABEL(
            Section.GPUS,
            "GPU label",
            ClusterRules.LABEL_KEY,
            "nvidia.com/gpu.product",
            "The node label that holds the GPU type."),
    GPU_MEMORY_GB(
            Section.GPUS, "GPU memory, GB", Rule.integer(0, 1000), "80", "Of one GPU; 0 runs everything on CPUs."),
    GPUS_PER_NODE(Section.GPUS, "GPUs per node", Rule.integer(1, 128), "8", "The most that one replica can have."),
    MAX_GPUS(Section.GPUS, "GPU cap", Rule.integer(1, 100_000), "", "Submissions queue when this many are held."),
    GPU_RESOURCE(
            Section.GPUS, "GPU resource", ClusterRules.LABEL_KEY, "nvidia.com/gpu", "The name that nodes advertise."),
    NODE_SELECTOR(
            Section.GPUS, "Node selector", ClusterRules.SELECTOR, "", "For every pod: key=value, separated by commas."),
    GPU_NODE_SELECTOR(
            Section.GPUS, "GPU node selector", ClusterRules.SELECTOR, "", "The same, only for pods that hold GPUs."),
    TOLERATIONS(
            Section.GPUS, "Tolerations", ClusterRules.TOLERATIONS, "", "key[=value][:effect], separated by commas."),

    AUTOSCALER(
            Section.GPUS,
            "Autoscaler",
            ClusterRules.oneOf("auto", "yes", "no"),
            "auto",
            "Whether larger nodes can be added for a pod that fits none."),

    RUN_AS(
            Section.PODS,
            "Run as",
            ClusterRules.USER,
            "auto",
            "The user in server and MKML images: auto, image, cluster or an id."),
    SCRATCH_STORAGE_CLASS(
            Section.PODS,
            "Scratch storage class",
            ClusterRules.NAME,
            "",
            "Holds pods' weights in place of the node's disk."),
    POD_PATCH(
            Section.PODS,
            "Pod patch",
            Rule.LINES,
            "",
            "YAML that gives pods labels, annotations, env, volumes or a runtime class."),

    SERVING(
            Section.SERVING,
            "Serve with",
            ClusterRules.oneOf("auto", "kserve", "deployment"),
            "auto",
            "Auto uses KServe where it is installed."),
    KSERVE_MODE(
            Section.SERVING,
            "KServe mode",
            ClusterRules.oneOf("Standard", "Knative", "RawDeployment", "Serverless"),
            "Standard",
            "Before KServe 0.16, use RawDeployment or Serverless."),
    ACCESS(
            Section.SERVING,
            "Reach servers by",
            ClusterRules.oneOf("port-forward", "url"),
            "port-forward",
            "A tunnel to one ready pod, or the service's own URL."),
    VISIBILITY(
            Section.SERVING,
            "Visibility",
            ClusterRules.oneOf("auto", "private", "public"),
            "auto",
            "Public gives a server an ingress. Auto is public only with access by url."),
    API_KEY_SECRET(
            Section.SERVING,
            "API key Secret",
            ClusterRules.NAME,
            "",
            "Holds API_KEY, which servers then ask of every caller."),
    GATEWAY(
            Section.SERVING,
            "Gateway",
            ClusterRules.GATEWAY,
            "",
            "The private Gateway that endpoints' routes attach to, as NAME or NAMESPACE/NAME."),
    PUBLIC_GATEWAY(
            Section.SERVING,
            "Public Gateway",
            ClusterRules.GATEWAY,
            "",
            "The one for endpoints that are asked to be public."),
    SERVER_ARGS(
            Section.SERVING, "vLLM arguments", ClusterRules.ARGUMENTS, "", "Added to vllm serve; quote as in a shell."),
    LLAMA_ARGS(Section.SERVING, "llama-server arguments", ClusterRules.ARGUMENTS, "", "Added to llama-server."),

    HUB_SECRET(
            Section.HUB,
            "Hub Secret",
            ClusterRules.NAME,
            "",
            "Holds HF_TOKEN, for private or gated models and for pushing."),
    HUB_ENDPOINT(Section.HUB, "Hub endpoint", ClusterRules.URL, "https://huggingface.co", "The Hub, or a mirror."),
    HUB_ORGANISATION(
            Section.HUB,
            "Hub organisation",
            ClusterRules.ORGANISATION,
            "",
            "Quantized models are pushed here, privately."),
    W4A16_ITERATIONS(
            Section.HUB, "W4A16 iterations", Rule.integer(0, 10_000), "200", "Tuning steps per block; 0 only rounds."),
    W4A16_DATASET(Section.HUB, "W4A16 dataset", Rule.TEXT, "NeelNanda/pile-10k", "The calibration text."),

    MAX_PARALLEL_RUNS(Section.LIMITS, "Parallel runs", Rule.integer(1, 10_000), "8", "Deployments worked on at once."),
    CPUS_PER_GPU(Section.LIMITS, "CPUs per GPU", Rule.integer(1, 256), "4", "Also what a pod with no GPU may use."),
    JOB_MEMORY_MB(
            Section.LIMITS,
            "Job memory, MB",
            Rule.integer(16, 100_000_000),
            "",
            "Overrides the size worked out from the files."),
    SERVER_MEMORY_MB(
            Section.LIMITS,
            "Server memory, MB",
            Rule.integer(16, 100_000_000),
            "",
            "Overrides the size worked out from the files."),
    START_TIMEOUT_S(
            Section.LIMITS,
            "Start time-out, s",
            Rule.integer(1, 86_400),
            "",
            "By default 900, and 20 more for each GB of weights."),
    STRESS_REQUESTS(Section.LIMITS, "Stress requests", Rule.integer(1, 10_000), "", "By default 30, or 5 for MKML."),
    STRESS_TIMEOUT_S(Section.LIMITS, "Stress time-out, s", Rule.integer(1, 86_400), "20", "For each request."),
    GATE_P50_S(Section.GATES, "p50 under, s", ClusterRules.SECONDS, "", "Required of the stress check."),
    GATE_P95_S(Section.GATES, "p95 under, s", ClusterRules.SECONDS, "", "Required of the stress check."),
    GATE_P99_S(Section.GATES, "p99 under, s", ClusterRules.SECONDS, "", "Required of the stress check."),
    GATE_FAILURES(Section.GATES, "Failures allowed", Rule.integer(0, 10_000), "0", "In the stress check's round."),
    PROFILE(
            Section.GATES,
            "Profile",
            ClusterRules.oneOf("auto", "manual"),
            "auto",
            "Auto profiles each model once it is deployed."),
    BUDGET_S(
            Section.GATES,
            "Latency budget, s",
            ClusterRules.SECONDS,
            "3.7",
            "The mean latency that a profile looks for, and above which a request is slow."),

    WATCH_OTHERS(
            Section.MONITORING,
            "Watch others' servers",
            ClusterRules.oneOf("yes", "no"),
            "yes",
            "Monitors the namespace's other model servers too."),
    PROMETHEUS(
            Section.MONITORING,
            "Prometheus",
            ClusterRules.URL,
            "",
            "Metrics are read from there, and not from the pods."),
    SCRAPE(
            Section.MONITORING,
            "Reach pods by",
            ClusterRules.oneOf("auto", "pod-ip"),
            "auto",
            "Auto is a tunnel where that is allowed. Use pod-ip from inside the cluster."),
    BUDGET_BUCKET(
            Section.MONITORING,
            "Budget as a bucket",
            ClusterRules.oneOf("auto", "yes", "no"),
            "auto",
            "Has vLLM count requests within the budget exactly. Auto goes by the image's tag."),
    DCGM_NAMESPACE(
            Section.MONITORING,
            "DCGM namespace",
            ClusterRules.NAMESPACE,
            "gpu-operator",
            "Where the GPU exporters run, if they do.");

    public enum Section {
        CLUSTER("Cluster"),
        STORAGE("Weights in S3"),
        IMAGES("Images"),
        GPUS("GPUs and placement"),
        PODS("Pods"),
        SERVING("Serving"),
        HUB("Hub and quantization"),
        LIMITS("Limits"),
        GATES("Gates and profile"),
        MONITORING("Monitoring");

        private final String title;

        Section(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }

        /** Its settings that are not essential. */
        public List<TargetField> folded() {
            return Stream.of(TargetField.values())
                    .filter(field -> field.section == this && !field.essential())
                    .toList();
        }
    }

    private final Section section;

    @SuppressWarnings("ImmutableEnumChecker") // Its lists never change.
    private final FormField field;

    /** @param fallback null if the field is required, and empty if it is optional with no default */
    TargetField(Section section, String title, Rule rule, @Nullable String fallback, String help) {
        this.section = section;
        FormField plain = FormField.of(name().toLowerCase(Locale.ROOT), title, rule, help);
        this.field = fallback == null ? plain.mandatory() : plain.byDefault(fallback);
    }

    /** Every one, in the order of the form. */
    public static List<FormField> form() {
        return Stream.of(values()).map(TargetField::formField).toList();
    }

    public FormField formField() {
        return field;
    }

    public String key() {
        return field.key();
    }

    /** Whether a change would make Paddock lose sight of what it has already created. */
    public boolean locatesResources() {
        return this == CONTEXT || this == NAMESPACE || this == BUCKET || this == SERVING;
    }

    /** Whether the form shows it from the start. The others have a default, or are found in the cluster. */
    public boolean essential() {
        return field.required()
                || this == KUBECONFIG
                || this == BUCKET
                || this == WORKER_IMAGE
                || this == ENDPOINT
                || this == GPU_TYPE;
    }
}
