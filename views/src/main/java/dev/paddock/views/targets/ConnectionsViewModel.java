package dev.paddock.views.targets;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.text.Units;
import dev.paddock.services.targets.setup.Clusters;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import org.jspecify.annotations.Nullable;

/** Whether each cluster answers. Each is asked on its own, so that a silent one delays no other. */
public final class ConnectionsViewModel {
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    /** @param answeredAt the last time that it did answer */
    private record Contact(@Nullable Instant answeredAt, Outcome.@Nullable Unfinished outcome) {}

    private static final Contact UNTRIED = new Contact(null, null);

    private final ViewContext context;
    private final Clusters clusters;
    private final Map<ClusterSettings, Live<Contact>> pings = new HashMap<>();
    private final ObservableMap<String, Contact> contacts = FXCollections.observableMap(new TreeMap<>());
    private final ObservableValue<List<Badge>> badges;
    private final ObservableValue<@Nullable Problem> problem;

    public ConnectionsViewModel(ViewContext context, Clusters clusters, TargetsViewModel targets) {
        this.context = context;
        this.clusters = clusters;
        badges = Bindings.createObjectBinding(
                () -> contacts.entrySet().stream()
                        .map(contact -> describe(contact.getKey(), contact.getValue()))
                        .sorted(Comparator.comparing(badge -> badge.tone() == Tone.SUCCESS))
                        .toList(),
                contacts,
                context.now());
        problem = Bindings.<@Nullable Problem>createObjectBinding(
                () -> contacts.entrySet().stream()
                        .filter(contact -> context.inScope(contact.getKey()))
                        .flatMap(contact -> Stream.ofNullable(contact.getValue().outcome()))
                        .map(Outcome.Unfinished::problem)
                        .findFirst()
                        .orElse(null),
                contacts,
                context.scope());
        context.afterFirstFrame(() -> targets.entries()
                .subscribe(entries -> follow(entries.stream()
                        .flatMap(entry -> Stream.ofNullable(entry.settings()))
                        .toList())));
        context.every(INTERVAL, () -> pings.values().forEach(Live::refresh));
    }

    /** Those in trouble come first. The age of the last answer keeps counting if a cluster falls silent. */
    ObservableValue<List<Badge>> badges() {
        return badges;
    }

    /** Why a cluster in the header's scope does not answer; null while all do. */
    ObservableValue<@Nullable Problem> problem() {
        return problem;
    }

    private void follow(List<ClusterSettings> all) {
        for (ClusterSettings gone :
                pings.keySet().stream().filter(known -> !all.contains(known)).toList()) {
            requireNonNull(pings.remove(gone)).show(null);
            contacts.remove(gone.name());
        }
        all.forEach(settings -> pings.computeIfAbsent(settings, _ -> start(settings.name())));
    }

    private Live<Contact> start(String name) {
        contacts.put(name, UNTRIED);
        var live = new Live<Contact>(
                context.tasks(),
                found -> contacts.put(
                        name,
                        found.outcome() == null
                                ? found
                                : new Contact(
                                        contacts.getOrDefault(name, UNTRIED).answeredAt(), found.outcome())));
        live.show(() -> {
            try {
                clusters.ping(name);
                return new Contact(context.clock().instant(), null);
            } catch (StageException e) {
                return new Contact(null, e.outcome());
            }
        });
        return live;
    }

    private Badge describe(String name, Contact contact) {
        Instant now = context.now().getValue();
        Instant answeredAt = contact.answeredAt();
        if (contact.outcome() != null) {
            return new Badge(
                    Icon.OFFLINE,
                    name + (answeredAt == null ? " not connected" : " down for " + Units.age(answeredAt, now)),
                    contact.outcome() instanceof Outcome.Waiting ? Tone.WARNING : Tone.DANGER);
        }
        if (answeredAt == null) {
            return new Badge(Icon.RUNNING, name + " connecting", Tone.NEUTRAL);
        }
        return answeredAt.plus(INTERVAL.multipliedBy(3)).isBefore(now)
                ? new Badge(Icon.WARNING, name + " silent for " + Units.age(answeredAt, now), Tone.WARNING)
                : new Badge(Icon.DONE, name + " connected", Tone.SUCCESS);
    }
}
