package dev.paddock.services.overview;

import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.EndpointSummary;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.alerts.Silence;
import dev.paddock.model.overview.Handover;
import dev.paddock.model.overview.Overview;
import dev.paddock.services.db.Store;
import dev.paddock.services.endpoint.Endpoints;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.monitoring.alerts.AlertTable;
import dev.paddock.services.monitoring.alerts.Alerts;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sums a shift up for the next person. */
public record Handovers(Store store, Overviews overviews, Endpoints endpoints, Alerts alerts) {
    /** Alerts are read before they are narrowed to a target. */
    private static final int MAX_ALERTS_READ = 10_000;

    /**
     * It asks no cluster, so that it also works during an outage.
     *
     * @param target null for every target
     */
    public Handover of(Duration length, @Nullable String target) {
        Predicate<String> wanted = name -> target == null || target.equals(name);
        Overview now = overviews.read();
        List<Endpoint> served = endpoints.list().stream()
                .filter(one -> one.isOn(wanted))
                .map(EndpointSummary::endpoint)
                .toList();
        List<Silence> silences = alerts.silences().stream()
                .filter(silence -> wanted.test(silence.scope().target()))
                .toList();
        return store.read(tx -> {
            TimeRange shift = TimeRange.last(length, tx.now());
            return new Handover(
                    shift,
                    target,
                    now.attention().stream()
                            .filter(item -> wanted.test(item.target()))
                            .toList(),
                    now.dismissed(),
                    served,
                    now.pipelines().stream()
                            .map(Overview.Pipeline::state)
                            .filter(state -> wanted.test(state.submission().target()))
                            .toList(),
                    silences,
                    new AlertTable(tx)
                            .since(shift.from(), MAX_ALERTS_READ).stream()
                                    .filter(alert -> wanted.test(alert.scope().target()))
                                    .toList(),
                    new EventTable(tx).since(shift.from(), target, false, Handover.MAX_ENTRIES + 1),
                    new EventTable(tx).since(shift.from(), target, true, Handover.MAX_ENTRIES + 1));
        });
    }
}
