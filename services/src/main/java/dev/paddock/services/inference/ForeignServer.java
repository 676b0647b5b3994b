package dev.paddock.services.inference;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.services.io.Secrets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Any OpenAI-compatible server. Unless asked for more, it is sent only fields that OpenAI itself defines. */
public final class ForeignServer implements Responder {
    /** A refusal comes at once, so a server that is slower than this has taken the request. */
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(5);

    private static final Pattern CHAT_WORD = Pattern.compile("(?i)\\bchat\\b");

    private final ServerConnection server;
    private final @Nullable String model;
    private final List<String> findings = new ArrayList<>();

    /** A round repeats its conversations, and rendering one took a tenth of the client's time. */
    private final Map<Conversation, String> rendered = new ConcurrentHashMap<>();

    private @Nullable Route route;
    private boolean chat;

    /**
     * @param url a server, a base path on it, or a full route
     * @param model null for the first that the server lists
     * @param caFile certificates to trust besides this computer's
     */
    public record Location(
            String url, @Nullable String model, @Nullable Path caFile) {}

    private ForeignServer(ServerConnection server, @Nullable String model) {
        this.server = server;
        this.model = model;
    }

    public static ForeignServer at(Location location, Secrets secrets, Duration timeout) {
        var server = ServerConnection.to(location.url, location.caFile, Secrets.API_KEY, secrets);
        return new ForeignServer(server, location.model == null ? firstModel(server, timeout) : location.model);
    }

    /**
     * It asks for nothing until it is used.
     *
     * @param sendKey false for a server that nobody has said may see the key
     */
    public static ServerProbe probe(Location location, boolean sendKey, Secrets secrets) {
        var server = sendKey
                ? ServerConnection.to(location.url, location.caFile, Secrets.API_KEY, secrets)
                : ServerConnection.withoutKey(location.url, location.caFile, secrets);
        return new ServerProbe(
                server,
                "health",
                deadline -> new ForeignServer(
                                server, location.model == null ? firstModel(server, deadline.limit()) : location.model)
                        .oneToken(deadline));
    }

    /** Asks for one token, once, to find the route and the name that the server has for a reply's limit. */
    @Override
    public LoadPlan prepare(LoadPlan plan) {
        if (route == null) {
            chat = plan.chat() || server.url().names(ServerUrl.CHAT);
            route = new Route(server, chat ? ServerUrl.CHAT : ServerUrl.COMPLETIONS);
            Optional<RequestFailedException> missing = probe(route, chat, plan);
            if (missing.isPresent() && !chat && !server.url().names(ServerUrl.COMPLETIONS)) {
                var chatRoute = new Route(server, ServerUrl.CHAT);
                if (probe(chatRoute, true, plan).isEmpty()) {
                    findings.add("The server has no completions route, so "
                            + chatRoute.url().encodedPath() + " is used.");
                    route = chatRoute;
                    chat = true;
                    missing = Optional.empty();
                }
            }
            missing.ifPresent(failure ->
                    findings.add("No route answers. " + failure.reason() + " Check the URL and the model's name."));
        }
        return chat ? plan.throughChat() : plan;
    }

    @Override
    public List<String> findings() {
        return List.copyOf(findings);
    }

    @Override
    public Answer respond(String tag, Conversation conversation, LoadPlan plan) {
        Route found = requireNonNull(route);
        Map<String, Object> body = request(tag, conversation, chat);
        body.put(
                found.limitField(),
                requireNonNullElse(plan.outputTokens(), GenerationParams.DEFAULTS.maxOutputTokens()));
        body.put("temperature", GenerationParams.DEFAULTS.temperature());
        if (plan.ignoreEos()) {
            body.put("ignore_eos", true);
        }
        return server.time(found.url(), body, plan.stream(), Deadline.in(plan.timeout()));
    }

    @Override
    public Optional<Integer> promptTokens(String tag, Conversation conversation, LoadPlan plan) {
        try {
            return Optional.of(server.countTokens(model, prompt(tag, conversation), Deadline.in(plan.timeout())));
        } catch (RequestFailedException e) {
            return Optional.empty();
        }
    }

    @Override
    public String metrics() {
        return server.metrics();
    }

    private void oneToken(Deadline deadline) {
        Conversation opening = Conversation.plain();
        Conversation hello = opening.with(opening.userName(), "Hello");
        try {
            var _ = new Route(server, ServerUrl.COMPLETIONS).generate(request("", hello, false), 1, deadline);
        } catch (RequestFailedException e) {
            if (!e.routeMissing() && !e.contentRefused()) {
                throw e;
            }
            var _ = new Route(server, ServerUrl.CHAT).generate(request("", hello, true), 1, deadline);
        }
    }

    /** Any failure but a missing route is left for the round to show. */
    private Optional<RequestFailedException> probe(Route tried, boolean asChat, LoadPlan plan) {
        Conversation opening = Conversation.plain();
        try {
            var _ = tried.generate(
                    request("", opening.with(opening.userName(), "Hello"), asChat),
                    1,
                    Deadline.in(plan.timeout()).orSooner(PROBE_TIMEOUT));
            return Optional.empty();
        } catch (RequestFailedException e) {
            // Some servers have the route, and refuse a chat model there by pointing at the other.
            return Optional.of(e)
                    .filter(failure -> failure.routeMissing()
                            || (!asChat
                                    && failure.contentRefused()
                                    && CHAT_WORD.matcher(failure.reason()).find()));
        }
    }

    private Map<String, Object> request(String tag, Conversation conversation, boolean asChat) {
        var body = new LinkedHashMap<String, Object>();
        if (model != null) {
            body.put("model", model);
        }
        if (asChat) {
            body.put("messages", messages(tag, conversation));
        } else {
            body.put("prompt", prompt(tag, conversation));
        }
        return body;
    }

    /** A lone message is a prompt of the user's own, and goes as it is. */
    private String prompt(String tag, Conversation conversation) {
        return tag
                + (conversation.chatHistory().size() == 1 && !hasMemory(conversation)
                        ? conversation.chatHistory().getFirst().message()
                        : rendered.computeIfAbsent(conversation, FormatPreset.PLAIN.format()::render));
    }

    private static List<Map<String, String>> messages(String tag, Conversation conversation) {
        var messages = new ArrayList<Map<String, String>>();
        BiConsumer<String, String> add =
                (role, text) -> messages.add(Map.of("role", role, "content", (messages.isEmpty() ? tag : "") + text));
        if (hasMemory(conversation)) {
            add.accept("system", (conversation.memory() + "\n" + conversation.prompt()).strip());
        }
        conversation
                .chatHistory()
                .forEach(turn -> add.accept(
                        turn.sender().equals(conversation.botName()) ? "assistant" : "user", turn.message()));
        return messages;
    }

    private static boolean hasMemory(Conversation conversation) {
        return !conversation.prompt().isEmpty()
                || !(conversation.memory().isEmpty()
                        || conversation.memory().equals(Conversation.plain().memory()));
    }

    private static @Nullable String firstModel(ServerConnection server, Duration timeout) {
        try {
            var deadline = Deadline.in(timeout);
            return new Route(server, "models")
                    .find(url -> server.getJson(url, deadline))
                    .at("/data/0/id")
                    .textValue();
        } catch (RequestFailedException e) {
            // Many servers need no name. If this one is down, the round itself will show it.
            return null;
        }
    }
}
