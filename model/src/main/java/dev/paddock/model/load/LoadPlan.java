package dev.paddock.model.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.text.Units;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one round loads a server. It ends with its count or its duration, whichever comes first.
 *
 * @param concurrency 0 with an arrival rate
 * @param rate requests a second; null with a fixed concurrency
 * @param warmUp requests that go first and are not counted
 * @param prompts the user's file
 */
public record LoadPlan(
        Arrivals arrivals,
        int concurrency,
        @Nullable Double rate,
        @Nullable Integer requests,
        @Nullable Double durationS,
        int warmUp,
        double timeoutS,
        boolean stream,
        @Nullable String prompts,
        boolean verbatim,
        @Nullable Integer promptTokens,
        @Nullable Integer outputTokens,
        boolean ignoreEos,
        boolean chat,
        double budgetS,
        @Nullable Double firstTokenBudgetS) {
    public static final int MAX_REQUESTS = 1_000_000;
    public static final int MAX_CONCURRENCY = 4096;

    /** The platform's latency budget. */
    public static final double BUDGET_SECONDS = 3.7;

    public static final String PROMPTS = "prompts";
    private static final int MAX_RATE = 100_000;
    private static final int MAX_TOKENS = 200_000;

    public static final List<FormField> FIELDS = List.of(
            FormField.choice(
                    "arrivals",
                    "Arrivals",
                    List.of("concurrent", "constant", "poisson"),
                    "A fixed number in flight, or a rate, even or random."),
            FormField.of("concurrency", "Concurrency", Rule.integer(1, MAX_CONCURRENCY), "Requests in flight at once.")
                    .byDefault(1)
                    .onlyWith("concurrent"),
            FormField.of(
                            "rate",
                            "Rate, per s",
                            Rule.number(rate -> rate >= 0.001 && rate <= MAX_RATE, "from 0.001 to " + MAX_RATE),
                            "Requests a second, whatever the server does.")
                    .mandatory()
                    .onlyWith("constant", "poisson"),
            FormField.of(
                    "requests", "Requests", Rule.integer(1, MAX_REQUESTS), "By default the target's number, or 30."),
            FormField.of("duration", "Duration, s", Rule.SECONDS, "Sends for this many seconds instead."),
            FormField.of("warm_up", "Warm-up", Rule.integer(0, MAX_REQUESTS), "Requests sent first and not counted.")
                    .byDefault(0),
            FormField.of("timeout", "Time-out, s", Rule.SECONDS, "For each request; by default the target's, or 20."),
            FormField.flag("stream", "Stream", "Times the first token and those after it."),
            FormField.of(
                    "prompt_tokens", "Prompt tokens", Rule.integer(1, MAX_TOKENS), "Generates prompts of this length."),
            FormField.of(PROMPTS, "Prompt file", Rule.TEXT, "Your own, as JSON Lines, CSV or text."),
            FormField.flag("verbatim", "Verbatim", "Leaves out the random start that defeats a prefix cache."),
            FormField.of(
                    "output_tokens",
                    "Output tokens",
                    Rule.integer(1, MAX_TOKENS),
                    "At most; by default the submission's, or 64."),
            FormField.flag("ignore_eos", "Ignore end of text", "Asks for all of the output tokens."),
            FormField.of("budget", "Budget, s", Rule.SECONDS, "Goodput counts the replies within it.")
                    .byDefault(BUDGET_SECONDS),
            FormField.of(
                    "first_token_budget",
                    "First-token budget, s",
                    Rule.SECONDS,
                    "When streaming, goodput also needs this."),
            FormField.flag("chat", "Chat route", "Posts to a URL's chat route."));

    public enum Arrivals {
        CONCURRENT,
        CONSTANT,
        POISSON
    }

    /**
     * @param standard gives the count and the time-out where the values do not
     * @throws InvalidFieldsException with every mistake
     */
    public static LoadPlan read(Map<String, String> values, StressPlan standard) {
        var given = new HashMap<>(values);
        if (!given.getOrDefault("rate", "").isBlank()) {
            given.putIfAbsent("arrivals", "constant");
        }
        var fields = new FormValues(FIELDS, given);
        Arrivals arrivals = fields.constant("arrivals", Arrivals.class);
        Integer requests = fields.given("requests", Integer.class);
        Double duration = fields.given("duration", Double.class);
        var plan = new LoadPlan(
                arrivals,
                arrivals == Arrivals.CONCURRENT ? fields.get("concurrency", Integer.class) : 0,
                fields.given("rate", Double.class),
                requests == null && duration == null ? Integer.valueOf(standard.requests()) : requests,
                duration,
                fields.get("warm_up", Integer.class),
                requireNonNullElse(
                        fields.given("timeout", Double.class),
                        standard.timeout().toMillis() / 1000.0),
                fields.get("stream", Boolean.class),
                fields.given(PROMPTS, String.class),
                fields.get("verbatim", Boolean.class),
                fields.given("prompt_tokens", Integer.class),
                fields.given("output_tokens", Integer.class),
                fields.get("ignore_eos", Boolean.class),
                fields.get("chat", Boolean.class),
                fields.get("budget", Double.class),
                fields.given("first_token_budget", Double.class));
        if (plan.prompts != null && plan.promptTokens != null) {
            fields.reject("prompt_tokens", "is for generated prompts; leave it or the prompt file out");
        }
        if (plan.firstTokenBudgetS != null && !plan.stream) {
            fields.reject("first_token_budget", "needs stream, without which no first token is seen");
        }
        fields.finish("The load test");
        return plan;
    }

    /** The same requests, so many of them at this concurrency. */
    public LoadPlan batch(int size, int count) {
        return new LoadPlan(
                Arrivals.CONCURRENT,
                size,
                null,
                count,
                null,
                0,
                timeoutS,
                stream,
                prompts,
                verbatim,
                promptTokens,
                outputTokens,
                ignoreEos,
                chat,
                budgetS,
                firstTokenBudgetS);
    }

    /** The same load for twice as long, and for enough requests to give p95 an interval. */
    public LoadPlan longer() {
        return new LoadPlan(
                arrivals,
                concurrency,
                rate,
                requests == null ? null : Math.clamp(2L * requests, 100, MAX_REQUESTS),
                durationS == null ? null : 2 * durationS,
                warmUp,
                timeoutS,
                stream,
                prompts,
                verbatim,
                promptTokens,
                outputTokens,
                ignoreEos,
                chat,
                budgetS,
                firstTokenBudgetS);
    }

    public LoadPlan throughChat() {
        return new LoadPlan(
                arrivals,
                concurrency,
                rate,
                requests,
                durationS,
                warmUp,
                timeoutS,
                stream,
                prompts,
                verbatim,
                promptTokens,
                outputTokens,
                ignoreEos,
                true,
                budgetS,
                firstTokenBudgetS);
    }

    public Duration timeout() {
        return Duration.ofMillis(Math.round(timeoutS * 1000));
    }

    /** {@link StressRound#UNKNOWN} where a duration may end it first. */
    public int planned() {
        return durationS == null ? requireNonNull(requests) : StressRound.UNKNOWN;
    }

    /** Seconds from one arrival to the next. */
    public double gap(RandomGenerator random) {
        return (arrivals == Arrivals.POISSON ? random.nextExponential() : 1) / requireNonNull(rate);
    }

    /** Whether its requests are those of the stress check, so that its median can stand for the model's. */
    public boolean likeTheCheck() {
        return concurrency == 1
                && !stream
                && prompts == null
                && promptTokens == null
                && outputTokens == null
                && !ignoreEos
                && !verbatim;
    }

    /** Such as "8 at a time". */
    public String intensity() {
        return rate == null
                ? concurrency + " at a time"
                : Units.plain(rate) + "/s" + (arrivals == Arrivals.POISSON ? " Poisson" : "");
    }

    /** Everything that makes its latencies differ from another round's. */
    public String load() {
        return intensity()
                + (stream ? ", streamed" : "")
                + (chat ? ", chat route" : "")
                + (prompts == null ? "" : ", prompts from " + prompts.replaceFirst(".*[/\\\\]", ""))
                + (verbatim ? ", verbatim" : "")
                + (promptTokens == null ? "" : ", " + promptTokens + " tokens in")
                + (outputTokens == null ? "" : ", " + outputTokens + " out")
                + (ignoreEos ? ", ignoring end of text" : "");
    }

    public String describe() {
        String length = Stream.concat(
                        Stream.ofNullable(requests).map(count -> Units.count(count, "request")),
                        Stream.ofNullable(durationS).map(seconds -> Units.plain(seconds) + " s"))
                .collect(joining(" or "));
        return length + (warmUp == 0 ? "" : " after " + Units.number(warmUp) + " to warm up") + ", " + load() + ", "
                + Units.duration(timeout()) + " each at most";
    }
}
