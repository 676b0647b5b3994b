package dev.paddock.views.targets;

import dev.paddock.services.targets.setup.TargetChecks;
import dev.paddock.services.targets.setup.TargetSetup;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Which target is being edited, and what can be done to it as a whole. */
public final class SettingsViewModel {
    /** A line of the list. */
    public record Item(String name, String title, String place) {}

    private final ViewContext context;
    private final TargetSetup setup;
    private final TargetChecks checks;
    private final ObservableValue<List<Item>> items;
    private final TargetsViewModel targets;
    private final ReadOnlyObjectWrapper<@Nullable TargetFormViewModel> form = new ReadOnlyObjectWrapper<>();

    public SettingsViewModel(ViewContext context, TargetSetup setup, TargetChecks checks, TargetsViewModel targets) {
        this.context = context;
        this.setup = setup;
        this.checks = checks;
        this.targets = targets;
        items = targets.entries()
                .map(all -> all.stream()
                        .map(entry -> new Item(
                                entry.name(),
                                entry.name()
                                        + (entry.isDefault() ? " · default" : "")
                                        + (entry.readOnly() ? " · read-only" : ""),
                                entry.describe()))
                        .toList());
        targets.entries().subscribe(entries -> {
            TargetFormViewModel shown = form.get();
            // Follows a change from elsewhere, unless that would lose what has been typed.
            if (!entries.isEmpty()
                    && (shown == null
                            || (shown.savedName() != null && !shown.changed().getValue()))) {
                String name = shown == null ? null : shown.savedName();
                TargetSetup.Entry entry = entries.stream()
                        .filter(each -> each.name().equals(name))
                        .findFirst()
                        .orElse(entries.getFirst());
                if (shown == null || !shown.shows(entry)) {
                    open(entry);
                }
            }
        });
    }

    public ObservableValue<List<Item>> items() {
        return items;
    }

    /** Null until the targets have been read. */
    public ReadOnlyObjectProperty<@Nullable TargetFormViewModel> form() {
        return form.getReadOnlyProperty();
    }

    /** @param name null for a new cluster */
    public void edit(@Nullable String name) {
        TargetSetup.Entry target = targets.entries().get().stream()
                .filter(entry -> entry.name().equals(name))
                .findFirst()
                .orElse(null);
        beforeLeaving(() -> open(target));
    }

    /** Asks first if that would lose what has been typed. */
    public void beforeLeaving(Runnable leave) {
        TargetFormViewModel shown = form.get();
        if (shown != null && shown.changed().getValue()) {
            context.messages()
                    .ask(new Messages.Question(
                            "Discard the changes?",
                            List.of("What you typed for " + shown.title() + " has not been saved"),
                            "Discard",
                            "Go back",
                            leave));
        } else {
            leave.run();
        }
    }

    public ObservableValue<Boolean> isDefault(String name) {
        return targets.entries()
                .map(all -> all.stream()
                        .anyMatch(entry -> entry.isDefault() && entry.name().equals(name)));
    }

    ObservableValue<Boolean> isReadOnly(String name) {
        return targets.entries()
                .map(all -> all.stream()
                        .anyMatch(entry -> entry.readOnly() && entry.name().equals(name)));
    }

    public void setReadOnly(String name, boolean readOnly) {
        context.perform(() -> setup.setReadOnly(name, readOnly, null), targets::refresh);
    }

    void makeDefault(String name) {
        context.perform(() -> setup.setDefault(name), targets::refresh);
    }

    public void remove(String name) {
        context.messages()
                .ask(new Messages.Question(
                        "Remove the target " + name + "?",
                        List.of(
                                "Forgets its settings",
                                "Keeps its submissions' records, and touches nothing on the cluster"),
                        "Remove",
                        "Go back",
                        () -> context.perform(() -> setup.remove(name, false), () -> {
                            open(targets.entries().get().getFirst());
                            targets.refresh();
                        })));
    }

    private void open(TargetSetup.@Nullable Entry target) {
        Optional.ofNullable(form.get()).ifPresent(TargetFormViewModel::cancelTest);
        form.set(new TargetFormViewModel(context, setup, checks, target, saved -> {
            context.messages().tell(Tone.SUCCESS, "Saved " + saved.name() + ".");
            open(saved);
            targets.choose(saved.name());
        }));
    }
}
