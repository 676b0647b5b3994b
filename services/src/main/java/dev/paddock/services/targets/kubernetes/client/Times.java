package dev.paddock.services.targets.kubernetes.client;

import io.fabric8.kubernetes.api.model.Event;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cluster's timestamps, any of which may be missing. */
public final class Times {
    private Times() {}

    public static Optional<Instant> parse(@Nullable String text) {
        try {
            return Optional.ofNullable(text).map(Instant::parse);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** Zero if it is missing. */
    public static Duration since(@Nullable String text, Instant now) {
        return Duration.between(parse(text).orElse(now), now);
    }

    /** When it last happened. Older and newer components fill in different fields. */
    public static Instant of(Event event) {
        return parse(
                        event.getSeries() == null || event.getSeries().getLastObservedTime() == null
                                ? null
                                : event.getSeries().getLastObservedTime().getTime())
                .or(() -> parse(event.getLastTimestamp()))
                .or(() -> parse(
                        event.getEventTime() == null
                                ? null
                                : event.getEventTime().getTime()))
                .or(() -> parse(event.getMetadata().getCreationTimestamp()))
                .orElse(Instant.EPOCH);
    }
}
