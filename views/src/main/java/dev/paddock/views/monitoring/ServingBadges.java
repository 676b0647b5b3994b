package dev.paddock.views.monitoring;

import dev.paddock.model.monitoring.ServingHealth;
import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.alerts.AlertRule;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;

/** How a deployment's health and an alert are always shown. */
public final class ServingBadges {
    private ServingBadges() {}

    public static Badge of(AlertRule rule) {
        return new Badge(
                rule.critical() ? Icon.WARNING : Icon.ALERT,
                rule.title(),
                rule.critical() ? Tone.DANGER : Tone.WARNING);
    }

    static Badge of(ServingHealth health) {
        String word = Units.word(health);
        return switch (health) {
            case DOWN, HUNG, FAILING -> new Badge(Icon.WARNING, word, Tone.DANGER);
            case DEGRADED, SLOW, BUSY -> new Badge(Icon.ALERT, word, Tone.WARNING);
            case UNKNOWN -> new Badge(Icon.UNKNOWN, word, Tone.NEUTRAL);
            case STARTING -> new Badge(Icon.RUNNING, word, Tone.ACCENT);
            case IDLE, STOPPED -> new Badge(Icon.PAUSED, word, Tone.NEUTRAL);
            case OK -> new Badge(Icon.DONE, word, Tone.SUCCESS);
        };
    }

    static Badge of(Alert alert) {
        String word = Units.word(alert.state());
        return switch (alert.state()) {
            case FIRING ->
                new Badge(of(alert.rule()).icon(), word, of(alert.rule()).tone());
            case ACKNOWLEDGED -> new Badge(Icon.PERSON, word, Tone.ACCENT);
            case SILENCED -> new Badge(Icon.SILENCED, word, Tone.NEUTRAL);
            case RESOLVED -> new Badge(Icon.DONE, word, Tone.SUCCESS);
        };
    }
}
