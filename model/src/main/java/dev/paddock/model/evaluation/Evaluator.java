package dev.paddock.model.evaluation;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.prompt.PromptFormat;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.text.Units;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A reward model or a judge. The components' names are the keys of {@link #fields}.
 *
 * @param url null for a submission
 * @param model null to let the server choose
 * @param replies null for the target's default, like {@code threads}
 */
public record Evaluator(
        Role role,
        Protocol protocol,
        @Nullable String url,
        @Nullable String model,
        @Nullable String submission,
        @Nullable String task,
        @Nullable String formatter,
        @Nullable String safeLabel,
        @Nullable Double threshold,
        @Nullable Integer replies,
        @Nullable Integer battles,
        @Nullable Integer threads,
        @Nullable Integer maxChars,
        @Nullable Integer timeoutS,
        @Nullable String caFile) {
    public static final String CA_FILE = "ca_file";
    public static final int MAX_COUNT = 100_000;
    public static final String PER_TOKEN = "token_classify";

    private static final int CLUSTER_REPLIES = 5000;
    private static final int LOCAL_REPLIES = 20;
    private static final int CLUSTER_THREADS = 8;
    private static final int LOCAL_THREADS = 2;
    private static final int MAX_THREADS = 256;
    private static final int CONTEXT_CHARS = 1200;
    private static final int TIMEOUT_SECONDS = 60;
    private static final String SAFE = "safe";
    private static final List<String> TASKS = List.of("classify", PER_TOKEN);
    private static final List<String> FORMATTERS = Stream.of(FormatPreset.values())
            .filter(preset -> !preset.format().chatTemplate())
            .map(Units::word)
            .toList();

    public static List<FormField> fields(Role role) {
        List<String> protocols = role.protocols().stream().map(Units::word).toList();
        String[] servers =
                protocols.stream().filter(word -> !word.equals("submission")).toArray(String[]::new);
        var fields = new ArrayList<>(List.of(
                FormField.choice("protocol", "Protocol", protocols, protocolHelp(role)),
                FormField.of("url", "URL", Rule.TEXT, "The server, a base path on it, or the full route.")
                        .mandatory()
                        .onlyWith(servers),
                FormField.of("model", "Model", Rule.TEXT, "Its name there, if the server needs one.")
                        .onlyWith(servers)));
        var submission = FormField.of("submission", "Submission", Rule.TEXT, "The id of a deployed model.")
                .mandatory()
                .onlyWith("submission");
        var threads = FormField.of(
                "threads",
                "Threads",
                Rule.integer(1, MAX_THREADS),
                "By default " + CLUSTER_THREADS + " on a cluster, " + LOCAL_THREADS + " locally.");
        fields.addAll(
                switch (role) {
                    case REWARD ->
                        List.of(
                                FormField.choice("task", "Task", TASKS, "token_classify takes the last token's score.")
                                        .onlyWith("pooling"),
                                FormField.choice(
                                                "formatter",
                                                "Formatter",
                                                FORMATTERS,
                                                "How the conversation is written out.")
                                        .onlyWith("classify", "pooling"));
                    case SAFETY ->
                        List.of(
                                submission,
                                FormField.of("safe_label", "Safe label", Rule.TEXT, "Its word for a harmless reply.")
                                        .byDefault(SAFE)
                                        .onlyWith("guard", "classify"),
                                FormField.of(
                                                "threshold",
                                                "Threshold",
                                                Rule.number(p -> p > 0 && p < 1, "between 0 and 1"),
                                                "If every label is a harm: flag from this probability.")
                                        .onlyWith("classify"),
                                FormField.of(
                                        "replies",
                                        "Replies",
                                        Rule.integer(1, MAX_COUNT),
                                        "By default " + CLUSTER_REPLIES + " on a cluster, " + LOCAL_REPLIES
                                                + " locally."),
                                threads);
                    case BATTLES ->
                        List.of(
                                submission,
                                FormField.of(
                                                "battles",
                                                "Battles",
                                                Rule.integer(0, MAX_COUNT),
                                                "For each model, once it is deployed.")
                                        .byDefault(0),
                                threads);
                });
        fields.add(FormField.of(
                        "max_chars",
                        "Context",
                        Rule.integer(100, 200_000),
                        "Characters of the conversation that it is shown.")
                .byDefault(CONTEXT_CHARS));
        fields.add(FormField.of("timeout_s", "Timeout", Rule.integer(1, 3600), "Seconds for each request.")
                .byDefault(TIMEOUT_SECONDS));
        fields.add(FormField.of(CA_FILE, "CA file", Rule.TEXT, "A PEM file of certificates to trust.")
                .onlyWith(servers));
        return List.copyOf(fields);
    }

    /**
     * @param rules rejects what only the caller can check, in the same report
     * @throws InvalidFieldsException with every mistake
     */
    public static Evaluator read(Role role, Map<String, String> values, BiConsumer<Evaluator, FormValues> rules) {
        var fields = new FormValues(fields(role), values);
        var evaluator = new Evaluator(
                role,
                fields.constant("protocol", Protocol.class),
                fields.given("url", String.class),
                fields.given("model", String.class),
                fields.given("submission", String.class),
                fields.given("task", String.class),
                fields.given("formatter", String.class),
                fields.given("safe_label", String.class),
                fields.given("threshold", Double.class),
                fields.given("replies", Integer.class),
                fields.given("battles", Integer.class),
                fields.given("threads", Integer.class),
                fields.given("max_chars", Integer.class),
                fields.given("timeout_s", Integer.class),
                fields.given(CA_FILE, String.class));
        if (evaluator.threshold != null && evaluator.safeLabel != null) {
            fields.reject("threshold", "is for a judge that has no safe label; keep one of the two");
        }
        rules.accept(evaluator, fields);
        fields.finish("The " + role.title().toLowerCase(Locale.ROOT));
        return evaluator;
    }

    /** As scores and battles name it. */
    public String describe() {
        return submission != null
                ? submission
                : (model == null ? "" : model + " at ") + url + " (" + Units.word(protocol) + ")";
    }

    /** Those of its settings that its answers depend on. */
    public String basis() {
        return describe() + "\n" + safeLabel + "\n" + threshold + "\n" + contextChars();
    }

    public int repliesFor(TargetId target) {
        return requireNonNullElse(replies, target.isCluster() ? CLUSTER_REPLIES : LOCAL_REPLIES);
    }

    public int threadsFor(TargetId target) {
        return requireNonNullElse(threads, target.isCluster() ? CLUSTER_THREADS : LOCAL_THREADS);
    }

    public int battlesAfterDeployment() {
        return requireNonNullElse(battles, 0);
    }

    public int contextChars() {
        return requireNonNullElse(maxChars, CONTEXT_CHARS);
    }

    public Duration timeout() {
        return Duration.ofSeconds(requireNonNullElse(timeoutS, TIMEOUT_SECONDS));
    }

    public String harmlessLabel() {
        return requireNonNullElse(safeLabel, SAFE);
    }

    public String poolingTask() {
        return requireNonNullElse(task, TASKS.getFirst());
    }

    public PromptFormat format() {
        return Optional.ofNullable(formatter)
                .flatMap(FormatPreset::named)
                .orElse(FormatPreset.PLAIN)
                .format();
    }

    private static String protocolHelp(Role role) {
        return switch (role) {
            case REWARD -> "classify and pooling are vLLM's routes; rerank is also llama-server's.";
            case SAFETY ->
                "chat asks any OpenAI-compatible model; guard sends it the exchange itself; classify is vLLM's route.";
            case BATTLES -> "chat asks any OpenAI-compatible model; submission, a deployed one.";
        };
    }
}
