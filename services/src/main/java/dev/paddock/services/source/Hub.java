package dev.paddock.services.source;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.ProxyServer;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Requests to the Hub, with every refusal turned into a cause and a next step. */
public final class Hub implements Sources.Repositories {
    public static final String ENDPOINT = "HF_ENDPOINT";

    private static final Pattern LIMIT_USED_UP = Pattern.compile("\\br=0\\s*;\\s*t=(\\d+)");

    /** The Hub counts requests in windows of five minutes. */
    private static final int LONGEST_WAIT_SECONDS = 300;

    private final String endpoint;
    private final Secrets secrets;
    private final String tokenHome;

    /** Redirects are followed; OkHttp drops the token when one leaves the host. */
    private final OkHttpClient http;

    public Hub(Map<String, String> environment) {
        this(environment, "HF_TOKEN or run `hf auth login`, restart Paddock");
    }

    /** @param tokenHome where the token is kept, to follow "put a token in" */
    public Hub(Map<String, String> environment, String tokenHome) {
        this.tokenHome = tokenHome;
        String configured = environment.getOrDefault(ENDPOINT, "").strip();
        this.endpoint = configured.isEmpty() ? "https://huggingface.co" : configured;
        this.secrets = new Secrets(environment);
        var client = new OkHttpClient.Builder()
                .connectTimeout(Duration.ofSeconds(15))
                .readTimeout(Duration.ofSeconds(60));
        Optional.ofNullable(HttpUrl.parse(endpoint))
                .flatMap(url -> ProxyServer.forServer(url, environment))
                .ifPresent(proxy -> proxy.applyTo(client));
        this.http = client.build();
    }

    @Override
    public ModelSource open(String repository, String revision) {
        return HubRepository.resolve(this, repository, revision);
    }

    HttpUrl.Builder url(String path) {
        HttpUrl base = HttpUrl.parse(endpoint);
        if (base == null) {
            throw StageException.failed(ENDPOINT + " is not an http or https address.", "Correct it and retry.");
        }
        return base.newBuilder().addPathSegments(path);
    }

    /**
     * A successful response, which the caller closes.
     *
     * @param range of bytes, such as {@code 100-}; null for all
     */
    Response get(HttpUrl url, String repository, @Nullable String range) {
        // Offsets and sizes count the file's own bytes, so it must not arrive compressed.
        var request =
                new Request.Builder().url(url).header("User-Agent", "paddock").header("Accept-Encoding", "identity");
        secrets.bearer(Secrets.HUB_TOKEN).ifPresent(bearer -> request.header("Authorization", bearer));
        if (range != null) {
            request.header("Range", "bytes=" + range);
        }
        Response response;
        try {
            response = http.newCall(request.build()).execute();
        } catch (IOException e) {
            throw unreachable(url, e);
        }
        if (!response.isSuccessful()) {
            response.close();
            throw refusal(response, repository);
        }
        return response;
    }

    static StageException unreachable(HttpUrl url, IOException failure) {
        Pause.checkCancelled();
        return StageException.retry(
                "Could not reach the Hub at " + url.host() + ": " + SafeFiles.reason(failure) + ".",
                "Check the network and " + ENDPOINT + ", then retry.");
    }

    private static Optional<Duration> statedWait(Response response) {
        Matcher used = LIMIT_USED_UP.matcher(requireNonNullElse(response.header("RateLimit"), ""));
        return Optional.ofNullable(used.find() ? used.group(1) : response.header("Retry-After"))
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .map(seconds -> Duration.ofSeconds(Math.clamp(Long.parseLong(seconds), 1, LONGEST_WAIT_SECONDS)));
    }

    private StageException refusal(Response response, String repository) {
        int status = response.code();
        String code = requireNonNullElse(response.header("X-Error-Code"), "");
        boolean signedIn = secrets.bearer(Secrets.HUB_TOKEN).isPresent();
        Optional<Duration> wait = statedWait(response);
        if (status == 429 && wait.isPresent()) {
            return new StageException(new Outcome.Waiting(
                    new Problem(
                            "The Hub is limiting this address's requests, and asks for a pause of "
                                    + Units.duration(wait.get()) + ".",
                            "Paddock continues after that"
                                    + (signedIn ? "." : ". A token in HF_TOKEN has a higher limit.")),
                    wait.get()));
        }
        if (status == 429 || status >= 500) {
            return StageException.retry(
                    status == 429
                            ? "The Hub is limiting this address's requests."
                            : "The Hub answered with HTTP " + status + ".",
                    "Retry in a few minutes"
                            + (status == 429 && !signedIn ? ", or set HF_TOKEN for a higher limit." : "."));
        }
        if (status == 401
                && signedIn
                && requireNonNullElse(response.header("X-Error-Message"), "").startsWith("Invalid credentials")) {
            return StageException.blocked(
                    "The Hub rejected HF_TOKEN.", "Put a valid token in " + tokenHome + " and retry.");
        }
        // A mirror may answer a wrong revision with a bare 404.
        if (status == 404
                && code.isEmpty()
                && response.request().url().encodedPath().contains("/revision/")) {
            return StageException.failed(
                    repository + " has no such branch, tag or commit, or does not exist.",
                    "Check the spelling of both, and resubmit.");
        }
        return switch (code) {
            case "GatedRepo" ->
                StageException.failed(
                        repository + " is gated" + (signedIn ? ", and HF_TOKEN's account has no access." : "."),
                        "Accept its terms on its Hub page, put that account's token in " + tokenHome + " and retry.");
            case "RevisionNotFound" ->
                StageException.failed(
                        repository + " has no such branch, tag or commit.", "Resubmit with another revision.");
            case "EntryNotFound" ->
                StageException.failed(
                        "A file of " + repository + " is missing on the Hub.", "Resubmit to use its current commit.");
            default ->
                StageException.failed(
                        status == 401 || status == 404
                                ? repository + " does not exist on the Hub, or is private."
                                : "The Hub refused access to " + repository + " (HTTP " + status
                                        + "); it may be private, disabled or not served here.",
                        "Check the spelling. For a private repository, put a token for it in " + tokenHome
                                + " and retry.");
        };
    }
}
