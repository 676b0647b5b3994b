package dev.paddock.views.targets;

import dev.paddock.model.engine.Outcome;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.targets.setup.Clusters;
import dev.paddock.services.targets.setup.TargetSetup;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The workspace's targets, the one that the window looks at, and whether that one answers. */
public final class TargetsViewModel {
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    /** @param answeredAt the last time that it did answer */
    private record Contact(@Nullable Instant answeredAt, Outcome.@Nullable Unfinished outcome) {}

    private static final Contact UNTRIED = new Contact(null, null);

    private final ViewContext context;
    private final Clusters clusters;
    private final ReadOnlyObjectWrapper<List<TargetSetup.Entry>> entries = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyObjectWrapper<TargetSetup.@Nullable Entry> current = new ReadOnlyObjectWrapper<>();
    private final ObjectProperty<Contact> contact = new SimpleObjectProperty<>(UNTRIED);
    private final Live<List<TargetSetup.Entry>> listing;
    private final Live<Contact> pings;
    private final StringProperty wanted;

    public TargetsViewModel(ViewContext context, TargetSetup setup, Clusters clusters) {
        this.clusters = clusters;
        this.context = context;
        wanted = context.remembered().text("target", "");
        listing = new Live<>(context.tasks(), this::accept);
        pings = new Live<>(
                context.tasks(),
                found -> contact.set(
                        found.outcome() == null
                                ? found
                                : new Contact(contact.get().answeredAt(), found.outcome())));
        current.subscribe((before, now) -> {
            if (before == null || now == null || !Objects.equals(before.settings(), now.settings())) {
                contact.set(UNTRIED);
                pings.show(now == null || now.settings() == null ? null : () -> ping(now.name()));
            }
        });
        listing.show(setup::list);
        context.changes().on(listing::refresh, Topic.TARGETS);
        context.every(INTERVAL, pings::refresh);
    }

    public ReadOnlyObjectProperty<List<TargetSetup.Entry>> entries() {
        return entries.getReadOnlyProperty();
    }

    /** Null until the targets have been read. */
    public ReadOnlyObjectProperty<TargetSetup.@Nullable Entry> current() {
        return current.getReadOnlyProperty();
    }

    public ObservableValue<List<String>> names() {
        return entries.map(all -> all.stream().map(TargetSetup.Entry::name).toList());
    }

    public ObservableValue<@Nullable String> currentName() {
        return current.map(TargetSetup.Entry::name);
    }

    public ObservableValue<Boolean> readOnly() {
        return current.map(TargetSetup.Entry::readOnly).orElse(false);
    }

    /** It need not have been listed yet. */
    public void choose(String name) {
        wanted.set(name);
        entries.get().stream().filter(entry -> entry.name().equals(name)).forEach(current::set);
        listing.refresh();
    }

    public void refresh() {
        listing.refresh();
    }

    /** With the age of the last answer, which keeps counting if the cluster falls silent. */
    public ObservableValue<Badge> connection() {
        return Bindings.createObjectBinding(this::describe, current, contact, context.now());
    }

    /** Why the cluster does not answer; null while it does. */
    public ObservableValue<@Nullable Problem> problem() {
        return contact.map(
                found -> found.outcome() == null ? null : found.outcome().problem());
    }

    private void accept(List<TargetSetup.Entry> read) {
        if (!read.equals(entries.get())) {
            entries.set(read);
        }
        current.set(read.stream()
                .filter(entry -> entry.name().equals(wanted.get()))
                .findFirst()
                .or(() -> read.stream().filter(TargetSetup.Entry::isDefault).findFirst())
                .orElse(read.getFirst()));
    }

    private Contact ping(String name) {
        try {
            clusters.ping(name);
            return new Contact(context.clock().instant(), null);
        } catch (StageException e) {
            return new Contact(null, e.outcome());
        }
    }

    private Badge describe() {
        Contact found = contact.get();
        TargetSetup.Entry target = current.get();
        if (target == null || target.settings() == null) {
            return new Badge(Icon.COMPUTER, "this computer", Tone.NEUTRAL);
        }
        String age = Units.ago(found.answeredAt(), context.now().getValue());
        if (found.outcome() != null) {
            return new Badge(
                    Icon.OFFLINE,
                    found.answeredAt() == null ? "not connected" : "not connected, last seen " + age,
                    found.outcome() instanceof Outcome.Waiting ? Tone.WARNING : Tone.DANGER);
        }
        if (found.answeredAt() == null) {
            return new Badge(Icon.RUNNING, "connecting", Tone.NEUTRAL);
        }
        return found.answeredAt()
                        .plus(INTERVAL.multipliedBy(3))
                        .isBefore(context.now().getValue())
                ? new Badge(Icon.WARNING, "slow, last seen " + age, Tone.WARNING)
                : new Badge(Icon.DONE, "connected, " + age, Tone.SUCCESS);
    }
}
