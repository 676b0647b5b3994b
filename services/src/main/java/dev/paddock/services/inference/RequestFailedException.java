package dev.paddock.services.inference;

import dev.paddock.model.latency.Sample;
import java.net.HttpURLConnection;
import org.jspecify.annotations.Nullable;

/** A request to a model server did not give a usable reply. */
public final class RequestFailedException extends RuntimeException {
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

    public Sample.Outcome outcome() {
        return outcome;
    }

    public @Nullable Integer httpStatus() {
        return httpStatus;
    }
}
