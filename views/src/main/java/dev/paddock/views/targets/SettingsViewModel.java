package dev.paddock.views.targets;

import dev.paddock.services.targets.setup.TargetChecks;
import dev.paddock.services.targets.setup.TargetSetup;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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
        context.drafts().track(() -> unsaved().stream().findFirst());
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
        context.messages().beforeDiscarding(unsaved(), () -> open(target));
    }

    private List<String> unsaved() {
        return Stream.ofNullable(form.get())
                .filter(shown -> shown.changed().getValue())
                .map(TargetFormViewModel::title)
                .toList();
    }

    public ObservableValue<Boolean> isDefault(String name) {
        return targets.entries()
                .map(all -> all.stream()
                        .anyMatch(entry -> entry.isDefault() && entry.name().equals(name)));
    }

    public ObservableValue<Boolean> isReadOnly(String name) {
        return targets.entries()
                .map(all -> all.stream()
                        .anyMatch(entry -> entry.readOnly() && entry.name().equals(name)));
    }

    public void setReadOnly(String name, boolean readOnly) {
        context.messages()
                .ask(Messages.Question.withReason(
                        readOnly ? "Make " + name + " read-only?" : "Allow actions on " + name + "?",
                        List.of(
                                readOnly
                                        ? "Refuses every action on it, for the whole team, and goes on monitoring it"
                                        : "Lets the whole team and its policy act on it again"),
                        readOnly ? "Make read-only" : "Allow actions",
                        false,
                        reason -> context.perform(
                                () -> setup.setReadOnly(name, readOnly, reason.isEmpty() ? null : reason),
                                targets::refresh)));
    }

    void makeDefault(String name) {
        context.perform(() -> setup.setDefault(name), targets::refresh);
    }

    public void remove(String name) {
        context.messages()
                .ask(Messages.Question.withReason(
                        "Remove the target " + name + "?",
                        List.of(
                                "Forgets its settings",
                                "Keeps its submissions' records, and touches nothing on the cluster"),
                        "Remove",
                        true,
                        reason -> context.perform(() -> setup.remove(name, false, reason), () -> {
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
