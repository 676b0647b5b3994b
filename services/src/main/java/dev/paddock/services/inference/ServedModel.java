package dev.paddock.services.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Candidate;
import dev.paddock.model.prompt.ChatFormatter;
import dev.paddock.model.prompt.ChatTemplate;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.Formatter;
import dev.paddock.model.prompt.Prompt;
import dev.paddock.model.prompt.Reply;
import dev.paddock.model.prompt.ReplyCutter;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.runtime.CompletionProtocol;
import dev.paddock.services.runtime.ModelRuntime;
import dev.paddock.services.runtime.Runtimes;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A submission's running server, spoken to through that submission's formatter and parameters. */
public final class ServedModel implements Responder {

    private static final int ANSWER_TOKENS = 8;

    private static final Duration TOKENIZE_TIMEOUT = Duration.ofSeconds(20);

    /** The most that a tokenizer adds to a text. */
    private static final int SPECIAL_TOKENS = 8;

    private static final Duration LONGEST_STREAM = Duration.ofMinutes(10);

    private final ServerConnection server;
    private final @Nullable EvaluatorServer reward;
    private final @Nullable Supplier<ToIntFunction<String>> tokenizer;
    /** Kept once it is loaded, and null where the server counts. */
    private volatile @Nullable ToIntFunction<String> tokenCounter;

    private final String name;
    private final Spec spec;

    private final Formatter formatter;
    /** Null until the server has been asked. */
    private volatile @Nullable Boolean addsBeginning;

    private final ModelRuntime runtime;

    /** One that picks by log-probability. */
    public ServedModel(Address address, Submission submission) {
        this(address, submission, null);
    }

    public ServedModel(Address address, Submission submission, @Nullable EvaluatorServer reward) {
        this.reward = reward;
        this.runtime = Runtimes.of(submission);
        this.tokenizer = runtime.protocol() == CompletionProtocol.KSERVE_V1 ? address.tokenCounter() : null;
        String authorization = runtime.keyVariable()
                .flatMap(variable -> address.variables()
                        .apply(variable)
                        .filter(key -> !key.isBlank())
                        .map(key -> Secrets.bearer(variable, key.strip())))
                .orElse(null);
        this.server = new ServerConnection(HttpUrl.get(address.dial()), authorization, new Secrets(Map.of()));
        this.name = submission.deploymentName().value();
        this.spec = submission.spec();
        ChatTemplate template =
                submission.facts() == null ? null : submission.facts().chatTemplate();
        this.formatter = template == null
                ? spec.formatter()
                : new ChatFormatter(
                        template,
                        spec.formatter().truncateByMessage(),
                        InstantSource.system(),
                        () -> addsBeginning(template));
    }

    /** Loads what replies need on this computer, so that the first of them is not timed with it. */
    public ServedModel prepared() {
        if (tokenizer != null && tokenCounter == null) {
            tokenCounter = tokenizer.get();
        }
        return this;
    }

    /** One full reply: the prompt fitted with the model's own tokenizer, {@code best_of} candidates, the best one. */
    public Reply reply(Conversation conversation, Duration timeout) {
        var deadline = Deadline.in(timeout);
        Prompt prompt = prompt(conversation, deadline);
        return choose(conversation, prompt, sample(prompt, spec.generationParams(), deadline), deadline);
    }

    /** The same for a person who is waiting: if the reward model fails, the likeliest candidate wins, and the reply says why. */
    public Reply replyAnyway(Conversation conversation, Duration timeout) {
        var deadline = Deadline.in(timeout);
        Prompt prompt = prompt(conversation, deadline);
        Completion completion = sample(prompt, spec.generationParams(), deadline);
        try {
            return choose(conversation, prompt, completion, deadline);
        } catch (RequestFailedException e) {
            Reply likeliest = Reply.byLogProbability(completion.candidates(), prompt);
            return new Reply(likeliest.candidates(), likeliest.chosenBy() + " (" + e.getMessage() + ")", prompt);
        }
    }

    /**
     * A reply for an endpoint's caller. The best of several cannot be known before its end, so it comes whole.
     *
     * @param timeout for a whole reply, and for each silence of one that is streamed
     * @param pieces gets the text as it is written; null unless it is wanted so
     */
    public Generation serve(
            Conversation conversation, GenerationParams params, Duration timeout, @Nullable Consumer<String> pieces) {
        var deadline = Deadline.in(timeout);
        Prompt prompt = quickPrompt(conversation, deadline);
        Map<String, Object> request = request(prompt, params);
        if (Objects.equals(request.get("n"), 1)) {
            request.remove("logprobs");
            if (pieces != null && runtime.protocol() == CompletionProtocol.OPENAI) {
                return stream(request, prompt, params, timeout, pieces);
            }
        }
        Completion completion = complete(request, params.stoppingWords(), deadline);
        BiFunction<Reply, Boolean, Generation> result = (reply, rewarded) -> new Generation(
                reply.text(),
                completion.cutShort().contains(reply.text()),
                completion.usage(),
                prompt.truncated(),
                rewarded);
        try {
            return result.apply(choose(conversation, prompt, completion, deadline), true);
        } catch (RequestFailedException _) {
            return result.apply(Reply.byLogProbability(completion.candidates(), prompt), false);
        }
    }

    @Override
    public Answer respond(String tag, Conversation conversation, LoadPlan plan) {
        var deadline = Deadline.in(plan.timeout());
        Prompt prompt = prompt(tagged(tag, conversation), deadline);
        Map<String, Object> request = request(prompt, spec.generationParams());
        Optional.ofNullable(plan.outputTokens()).ifPresent(tokens -> request.put("max_tokens", tokens));
        if (plan.ignoreEos()) {
            request.put("ignore_eos", true);
            request.put("stop", List.of());
        }
        if (plan.stream()) {
            // What a reader sees as it is written cannot be the best of several.
            request.put("n", 1);
            request.remove("logprobs");
            return server.time(server.url().atRoot("v1/completions"), request, true, deadline);
        }
        Completion completion = complete(
                request, plan.ignoreEos() ? List.of() : spec.generationParams().stoppingWords(), deadline);
        TokenUsage usage = completion.requireText();
        choose(conversation, prompt, completion, deadline);
        return new Answer(usage, System.nanoTime(), null, null, null);
    }

    @Override
    public Optional<Integer> promptTokens(String tag, Conversation conversation, LoadPlan plan) {
        return Optional.of(
                counter(Deadline.in(plan.timeout())).applyAsInt(formatter.render(tagged(tag, conversation))));
    }

    @Override
    public LoadPlan prepare(LoadPlan plan) {
        GenerationParams params = spec.generationParams();
        if (plan.chat()) {
            throw new BadInputException(
                    "A submission is spoken to through its formatter, not the chat route. Leave chat out.");
        } else if (plan.stream() && runtime.protocol() == CompletionProtocol.KSERVE_V1) {
            throw new BadInputException("MKML's protocol has no streaming. Leave stream out.");
        } else if (requireNonNullElse(plan.promptTokens(), 0) > params.maxInputTokens()
                || requireNonNullElse(plan.outputTokens(), 0) > params.maxOutputTokens()) {
            throw new BadInputException("This submission is served with " + params.maxInputTokens() + " input and "
                    + params.maxOutputTokens()
                    + " output tokens at most. Ask for no more, or resubmit it with higher limits.");
        }
        return plan;
    }

    @Override
    public List<String> findings() {
        return List.of();
    }

    @Override
    public String metrics() {
        return server.metrics();
    }

    /** How many of the server's own requests one reply makes at most. */
    public int candidates() {
        return spec.generationParams().bestOf();
    }

    /** The first few words of its likeliest answer, for when it serves as a judge. */
    public String answer(String question, Duration timeout) {
        var deadline = Deadline.in(timeout);
        Conversation opening = Conversation.plain();
        Prompt prompt = prompt(opening.with(opening.userName(), question), deadline);
        if (prompt.truncated()) {
            throw RequestFailedException.badReply(
                    "The question is longer than its max_input_tokens. Lower the judge's max_chars.");
        }
        var greedy = new GenerationParams(
                0,
                1,
                0,
                1,
                0,
                0,
                1,
                List.of(),
                prompt.tokens(),
                Math.min(ANSWER_TOKENS, spec.generationParams().maxOutputTokens()),
                1);
        return sample(prompt, greedy, deadline).candidates().getFirst().text();
    }

    public ServerProbe probe() {
        Map<String, Object> oneToken = Map.of("model", name, "prompt", "Hello", "max_tokens", 1);
        return new ServerProbe(
                server, runtime.protocol().healthPath(name), deadline -> complete(oneToken, List.of(), deadline));
    }

    private Reply choose(Conversation conversation, Prompt prompt, Completion completion, Deadline deadline) {
        List<String> texts =
                completion.candidates().stream().map(Candidate::text).toList();
        List<String> said =
                texts.stream().filter(text -> !text.isEmpty()).distinct().toList();
        if (reward == null || texts.size() == 1 || said.isEmpty()) {
            return Reply.byLogProbability(completion.candidates(), prompt);
        }
        List<Double> scores = reward.rewards(conversation, said, deadline);
        return new Reply(
                texts.stream()
                        .map(text -> new Reply.Scored(text, text.isEmpty() ? null : scores.get(said.indexOf(text))))
                        .toList(),
                "reward model",
                prompt);
    }

    private Generation stream(
            Map<String, Object> request,
            Prompt prompt,
            GenerationParams params,
            Duration silence,
            Consumer<String> pieces) {
        var cutter = new ReplyCutter(params.stoppingWords());
        var ranOut = new AtomicBoolean();
        TokenUsage usage = server.relay(
                runtime.protocol().completionPath(name), request, Deadline.in(LONGEST_STREAM), silence, choice -> {
                    Optional.of(cutter.add(choice.path("text").asText("")))
                            .filter(text -> !text.isEmpty())
                            .ifPresent(pieces);
                    ranOut.compareAndSet(false, Completion.ranOut(choice));
                });
        return new Generation(cutter.end(), ranOut.get() && !cutter.stopped(), usage, prompt.truncated(), true);
    }

    /**
     * The same text as {@link #prompt}, with fewer calls. No token is shorter than a byte, so a text of few enough bytes needs no
     * counting. Its count of tokens is then only a bound.
     */
    private Prompt quickPrompt(Conversation conversation, Deadline deadline) {
        int limit = spec.generationParams().maxInputTokens();
        ToIntFunction<String> bound = text -> text.getBytes(UTF_8).length + SPECIAL_TOKENS;
        var memoryAlone =
                new Conversation(conversation.botName(), conversation.userName(), conversation.memory(), "", List.of());
        String whole = formatter.render(conversation);

        int tokens = bound.applyAsInt(whole);
        tokens = tokens <= limit ? tokens : counter(deadline).applyAsInt(whole);
        return tokens <= limit / 2 || (tokens <= limit && bound.applyAsInt(formatter.render(memoryAlone)) <= limit / 2)
                ? new Prompt(whole, tokens, false)
                : prompt(conversation, deadline);
    }

    private Prompt prompt(Conversation conversation, Deadline deadline) {
        return formatter.fit(conversation, spec.generationParams().maxInputTokens(), counter(deadline));
    }

    private ToIntFunction<String> counter(Deadline deadline) {
        return requireNonNullElse(prepared().tokenCounter, text -> server.countTokens(name, text, deadline));
    }

    /** A server that adds the token counts it twice when it is given it. */
    private boolean addsBeginning(ChatTemplate template) {
        Boolean known = addsBeginning;
        if (known == null) {
            known = counter(Deadline.in(TOKENIZE_TIMEOUT)).applyAsInt(template.beginning()) > 1;
            addsBeginning = known;
        }
        return known;
    }

    /** The tag goes into whichever part the formatter puts first. */
    private Conversation tagged(String tag, Conversation conversation) {
        var turns = new ArrayList<>(conversation.chatHistory());
        boolean inMemory = spec.formatter().chatTemplate()
                || spec.formatter().memoryTemplate().contains("{memory}");
        if (!inMemory) {
            turns.set(
                    0,
                    new Conversation.Turn(
                            turns.getFirst().sender(), tag + turns.getFirst().message()));
        }
        return new Conversation(
                conversation.botName(),
                conversation.userName(),
                (inMemory ? tag : "") + conversation.memory(),
                conversation.prompt(),
                turns);
    }

    private Completion complete(Map<String, Object> request, List<String> stoppingWords, Deadline deadline) {
        String path = runtime.protocol().completionPath(name);
        return switch (runtime.protocol()) {
            case OPENAI -> Completion.read(server.post(path, request, deadline), stoppingWords);
            case KSERVE_V1 ->
                Completion.readPredictions(
                        server.post(path, Map.of("instances", List.of(request)), deadline), stoppingWords);
        };
    }

    private Completion sample(Prompt prompt, GenerationParams params, Deadline deadline) {
        return complete(request(prompt, params), params.stoppingWords(), deadline);
    }

    private Map<String, Object> request(Prompt prompt, GenerationParams params) {
        // Every parameter is sent, because each server has defaults of its own for those left out.
        var body = new LinkedHashMap<String, Object>();
        body.put("model", name);
        body.put("prompt", prompt.text());
        body.put("max_tokens", params.maxOutputTokens());
        // Greedy candidates would all be the same, and vLLM refuses to make them.
        body.put("n", params.temperature() == 0 ? 1 : params.bestOf());
        body.put("temperature", params.temperature());
        body.put("top_p", params.topP());
        body.put("top_k", params.topK());
        body.put("min_p", params.minP());
        body.put("presence_penalty", params.presencePenalty());
        body.put("frequency_penalty", params.frequencyPenalty());
        body.putAll(runtime.repetitionPenalty(params));
        body.put(
                "stop",
                params.stoppingWords().stream()
                        .limit(runtime.maxStoppingWords())
                        .toList());
        body.put("logprobs", 1);
        return body;
    }
}
