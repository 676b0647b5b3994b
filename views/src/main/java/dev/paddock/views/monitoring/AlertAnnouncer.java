package dev.paddock.views.monitoring;

import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.services.monitoring.alerts.Alerts;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the user of each alert once, whichever engine raised it. */
public final class AlertAnnouncer {
    private final ViewContext context;
    private final Instant since;
    private final Map<Long, Alert> told = new HashMap<>();

    private AlertAnnouncer(ViewContext context) {
        this.context = context;
        this.since = context.now().getValue();
    }

    public static void start(ViewContext context, Alerts alerts) {
        var live = new Live<>(context.tasks(), new AlertAnnouncer(context)::announce);
        live.show(() -> alerts.list(0));
        context.changes().on(live::refresh, Alerts.TOPIC);
    }

    private void announce(List<Alert> open) {
        List<Alert> fresh = open.stream()
                .filter(alert -> alert.notifiedAt() != null
                        && !alert.notifiedAt().isBefore(since)
                        && told.put(alert.id(), alert) == null)
                .toList();
        Set<Long> still = open.stream().map(Alert::id).collect(Collectors.toSet());
        told.values().stream()
                .filter(alert -> !still.contains(alert.id()))
                .forEach(alert -> context.messages().tell(Tone.NEUTRAL, alert.headline() + ", resolved."));
        told.keySet().retainAll(still);
        if (!fresh.isEmpty()) {
            // A node that dies raises dozens at once, and one notice has to do for them.
            Alert worst = fresh.getFirst();
            String text = worst.headline() + ". " + worst.problem().cause()
                    + (fresh.size() > 1 ? " The overview has " + (fresh.size() - 1) + " more." : "");
            context.messages().tell(ServingBadges.of(worst.rule()).tone(), text);
            context.desktop().announce(text);
        }
    }
}
