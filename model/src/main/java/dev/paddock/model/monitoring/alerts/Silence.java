package dev.paddock.model.monitoring.alerts;

import dev.paddock.model.text.Units;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A time during which alerts are recorded, but tell nobody.
 *
 * @param rule null for every rule
 */
public record Silence(AlertScope scope, @Nullable AlertRule rule, Instant until, String actor, String reason) {
    public boolean covers(AlertScope subject, AlertRule which) {
        return scope.covers(subject) && (rule == null || rule == which);
    }

    public String describe(ZoneId zone) {
        return scope + (rule == null ? "" : ", " + rule.title() + ",") + " is silenced until "
                + Units.timestamp(until, zone) + " by " + actor + ": " + reason;
    }
}
