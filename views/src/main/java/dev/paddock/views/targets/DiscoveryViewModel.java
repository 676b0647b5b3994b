package dev.paddock.views.targets;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.targets.Proposal;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.targets.setup.TargetChecks;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.Tasks;
import dev.paddock.views.form.FormViewModel;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;

/** Fills a target's form with what its cluster shows. It never replaces a value that the user has given. */
final class DiscoveryViewModel {
    private static final Proposal NOTHING = new Proposal(List.of(), List.of());

    private final TargetChecks checks;
    private final FormViewModel<?> form;
    private final boolean saved;
    private final Live<Proposal> asking;
    private final ReadOnlyObjectWrapper<Proposal> proposal = new ReadOnlyObjectWrapper<>(NOTHING);

    /** What was put into each field, to tell it from what the user has typed since. */
    private final Map<TargetField, String> filled = new EnumMap<>(TargetField.class);

    DiscoveryViewModel(Tasks tasks, TargetChecks checks, FormViewModel<?> form, boolean saved) {
        this.checks = checks;
        this.form = form;
        this.saved = saved;
        asking = new Live<>(tasks, this::fill);
    }

    ObservableValue<Proposal> proposal() {
        return proposal.getReadOnlyProperty();
    }

    Live<?> asking() {
        return asking;
    }

    /** Takes back what the last answer filled in, since it may have been another cluster's. */
    void ask() {
        filled.forEach((field, value) -> {
            if (value.equals(form.field(field.key()).get())) {
                form.field(field.key())
                        .set(
                                field.formField().choices().isEmpty()
                                        ? ""
                                        : field.formField().fallback());
            }
        });
        filled.clear();
        proposal.set(NOTHING);
        Map<String, String> values = form.values();
        asking.show(
                values.getOrDefault(TargetField.CONTEXT.key(), "").isBlank() ? null : () -> checks.discover(values));
    }

    /** Another GPU type has another memory and other taints, so the cluster is asked again. */
    void choose(TargetField field, String alternative) {
        filled.remove(field);
        form.field(field.key()).set(alternative);
        ask();
    }

    void cancel() {
        asking.show(null);
    }

    private void fill(Proposal found) {
        for (Proposal.Setting setting : found.settings()) {
            TargetField field = setting.field();
            String now = requireNonNullElse(form.field(field.key()).get(), "");
            boolean untouched = now.isBlank()
                    || (!field.formField().choices().isEmpty()
                            && now.equals(field.formField().fallback()));
            if (untouched
                    && !setting.value().equals(field.formField().fallback())
                    && !(saved && field.locatesResources())) {
                filled.put(field, setting.value());
                form.field(field.key()).set(setting.value());
            }
        }
        proposal.set(found);
    }
}
