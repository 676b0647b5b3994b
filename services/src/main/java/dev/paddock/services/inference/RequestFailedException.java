package dev.paddock.services.inference;

import dev.paddock.model.load.Sample;
import java.net.HttpURLConnection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request to a model server did not give a usable reply. */
public final class RequestFailedException extends RuntimeException {
    private static final int TOO_MANY_REQUESTS = 429;
    private static final Set<Integer> CONTENT_REFUSED = Set.of(400, 413, 422);

    private final Sample.Outcome outcome;
    private final @Nullable Integer httpStatus;

    RequestFailedException(Sample.Outcome outcome, @Nullable Integer httpStatus, String message) {
        super(message);
        this.outcome = outcome;
        this.httpStatus = httpStatus;
    }

    static RequestFailedException badReply(String message) {
        return new RequestFailedException(Sample.Outcome.BAD_REPLY, HttpURLConnection.HTTP_OK, message);
    }

    /** The same failure, saying whose it was. */
    public RequestFailedException of(String who) {
        return new RequestFailedException(outcome, httpStatus, who + ": " + getMessage());
    }

    RequestFailedException adding(String sentence) {
        return new RequestFailedException(outcome, httpStatus, getMessage() + " " + sentence);
    }

    public boolean routeMissing() {
        return httpStatus != null
                && (httpStatus == HttpURLConnection.HTTP_NOT_FOUND || httpStatus == HttpURLConnection.HTTP_BAD_METHOD);
    }

    /** Whether the same request may well succeed a little later. */
    public boolean passing() {
        return httpStatus == null
                || httpStatus >= HttpURLConnection.HTTP_INTERNAL_ERROR
                || httpStatus == TOO_MANY_REQUESTS
                || httpStatus == HttpURLConnection.HTTP_CLIENT_TIMEOUT;
    }

    /** Whether it was this request's own content that the server would not take. */
    public boolean contentRefused() {
        return httpStatus != null && CONTENT_REFUSED.contains(httpStatus);
    }

    public boolean keyRefused() {
        return httpStatus != null && httpStatus == HttpURLConnection.HTTP_UNAUTHORIZED;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    public Sample.Outcome outcome() {
        return outcome;
    }

    public @Nullable Integer httpStatus() {
        return httpStatus;
    }
}
