package dev.paddock.views.endpoint;

import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.EndpointSummary;
import dev.paddock.model.endpoint.Snippets;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.services.endpoint.Endpoints;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The endpoints, the chosen one's history, and whether this window serves them. */
public final class EndpointsViewModel {
    private static final int LOOPBACK_PORT = 8900;
    private static final Duration REFRESH = Duration.ofSeconds(2);

    /** Null while there is none. */
    final ObjectProperty<@Nullable EndpointName> selected = new SimpleObjectProperty<>();

    public final ObjectProperty<EndpointPage> page = new SimpleObjectProperty<>(EndpointPage.ROLLOUT);
    public final BooleanProperty servingHere = new SimpleBooleanProperty();
    final Live<List<EndpointSummary>> live;
    final ViewContext context;
    private final ObjectProperty<List<EndpointSummary>> all = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<List<HistoryEntry>> history = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<@Nullable Integer> port = new SimpleObjectProperty<>();
    private final ObservableValue<@Nullable EndpointSummary> chosen =
            selected.flatMap(name -> all.map(rows -> rows.stream()
                    .filter(row -> row.endpoint().name().equals(name))
                    .findFirst()
                    .orElse(null)));

    public EndpointsViewModel(ViewContext context, Endpoints endpoints, ObservableValue<Boolean> showing) {
        this.context = context;
        live = new Live<>(context.tasks(), this::show);
        context.scope().subscribe(_ -> {
            String target = context.scopedTarget();
            live.show(() -> endpoints.list().stream()
                    .filter(one -> target == null || one.isOn(target::equals))
                    .toList());
        });
        live.followWhile(showing, context.changes(), Endpoint.TOPIC);
        context.everyWhile(showing, REFRESH, live::refresh);
        var changes = new Live<List<HistoryEntry>>(context.tasks(), history::set);
        selected.subscribe((_, name) -> {
            history.set(List.of());
            changes.show(name == null ? null : () -> endpoints.history(name).reversed());
        });
        changes.followWhile(showing, context.changes(), Endpoint.TOPIC);
        servingHere.subscribe((_, on) -> serve(on));
    }

    public void select(EndpointName name) {
        selected.set(name);
    }

    ObservableValue<List<EndpointSummary>> all() {
        return all;
    }

    /** Null unless one is selected. */
    public ObservableValue<@Nullable EndpointSummary> chosen() {
        return chosen;
    }

    /** The newest first. */
    ObservableValue<List<HistoryEntry>> history() {
        return history;
    }

    /** Empty unless this window serves. */
    ObservableValue<String> address() {
        return port.map(number -> "http://127.0.0.1:" + number + "/v1").orElse("");
    }

    /** An endpoint may be healthy while nothing listens for its callers. Empty if something evidently does. */
    ObservableValue<String> silence() {
        return servingHere
                .flatMap(
                        here -> chosen.map(
                                one -> here || one.endpoint().gateway() != null || one.perSecond() != null
                                        ? ""
                                        : "No request has come lately. Callers reach it through `paddock engine --listen`, or through this window with \"Serve on this computer\" on."))
                .orElse("");
    }

    ObservableValue<String> snippet() {
        return port.orElse(0)
                .flatMap(number -> chosen.map(one -> Snippets.of(one.endpoint(), number == 0 ? null : number)))
                .orElse("");
    }

    /** A rollout that can still be taken back is what a visitor most likely came for. */
    private void show(List<EndpointSummary> rows) {
        all.set(rows);
        if (chosen.getValue() == null) {
            selected.set(Stream.concat(rows.stream().filter(EndpointSummary::canRollBack), rows.stream())
                    .map(row -> row.endpoint().name())
                    .findFirst()
                    .orElse(null));
        }
    }

    private void serve(boolean on) {
        var _ = context.tasks()
                .run(
                        () -> Optional.ofNullable(context.desktop().serveOnLoopback(on ? LOOPBACK_PORT : null)),
                        bound -> port.set(bound.orElse(null)),
                        failure -> {
                            context.messages().error(failure);
                            servingHere.set(false);
                        });
    }
}
