package dev.paddock.views.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.cluster.Check;
import dev.paddock.model.cluster.ClusterSettings;
import dev.paddock.model.cluster.TargetField;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.services.operations.TargetSetup;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** One target's fields, checked by the same rules as {@code target add}, and the findings of its test. */
public final class TargetFormViewModel {
    private record Checked(@Nullable ClusterSettings settings, Map<String, String> errors, List<String> contexts) {}

    private final ViewContext context;
    private final TargetSetup.@Nullable Entry target;
    private final Consumer<TargetSetup.Entry> onSaved;
    private final Map<String, String> original = new LinkedHashMap<>();
    private final Map<String, StringProperty> fields = new LinkedHashMap<>();
    private final ObjectProperty<Checked> checked = new SimpleObjectProperty<>(new Checked(null, Map.of(), List.of()));
    private final ReadOnlyBooleanWrapper changed = new ReadOnlyBooleanWrapper();
    private final ReadOnlyObjectWrapper<List<Check>> findings = new ReadOnlyObjectWrapper<>(List.of());
    private final Live<Checked> check;
    private final Live<List<Check>> test;
    /** Until Test or Save, an empty field is no mistake. */
    private boolean strict;

    /** @param target null for a new cluster */
    TargetFormViewModel(ViewContext context, TargetSetup.@Nullable Entry target, Consumer<TargetSetup.Entry> onSaved) {
        this.context = context;
        this.target = target;
        this.onSaved = onSaved;
        check = new Live<>(context.tasks(), checked::set);
        test = new Live<>(context.tasks(), findings::set);
        Map<String, String> saved = target == null || target.settings() == null
                ? Map.of()
                : target.settings().values();
        original.put(ClusterSettings.NAME, target == null ? "" : target.name());
        for (TargetField field : TargetField.values()) {
            original.put(
                    field.key(), saved.getOrDefault(field.key(), field.choices().isEmpty() ? "" : field.fallback()));
        }
        original.forEach((key, text) -> fields.put(key, new SimpleStringProperty(text)));
        fields.values().forEach(field -> field.subscribe((_, _) -> edited()));
        if (!isLocal()) {
            edited();
        }
    }

    public String title() {
        return target == null ? "New cluster" : target.name();
    }

    public boolean isLocal() {
        return target != null && target.settings() == null;
    }

    /** Null for a new cluster. */
    public @Nullable String savedName() {
        return target == null ? null : target.name();
    }

    public StringProperty field(String key) {
        return requireNonNull(fields.get(key), key);
    }

    /** Empty while the field is fine. */
    public ObservableValue<String> error(String key) {
        return checked.map(result -> result.errors().getOrDefault(key, ""));
    }

    /** Those of the kubeconfig that the form names. */
    public ObservableValue<List<String>> contexts() {
        return checked.map(Checked::contexts);
    }

    /** What stands in the way of saving, which may be scrolled out of sight. */
    public ObservableValue<String> outlook() {
        return checked.map(result -> result.errors().isEmpty()
                ? ""
                : "To fix: " + String.join(", ", result.errors().keySet()));
    }

    public ObservableValue<Boolean> changed() {
        return changed.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<List<Check>> findings() {
        return findings.getReadOnlyProperty();
    }

    public Live<?> testing() {
        return test;
    }

    /** Tries the values as they are typed, saved or not. */
    public void test() {
        findings.set(List.of());
        if (isLocal()) {
            test.show(() -> context.operations().targets().doctor(title()));
        } else {
            ifValid(settings -> test.show(() -> context.operations().targets().doctor(settings)));
        }
    }

    public void cancelTest() {
        test.show(null);
    }

    public void save() {
        ifValid(settings -> context.attempt(
                () -> {
                    TargetSetup targets = context.operations().targets();
                    if (target == null) {
                        targets.add(settings);
                    } else {
                        targets.change(settings);
                    }
                    return targets.list().stream()
                            .filter(entry -> entry.name().equals(settings.name()))
                            .findFirst()
                            .orElseThrow();
                },
                onSaved));
    }

    boolean shows(TargetSetup.Entry entry) {
        return target != null
                && target.name().equals(entry.name())
                && Objects.equals(target.settings(), entry.settings());
    }

    private void ifValid(Consumer<ClusterSettings> next) {
        strict = true;
        check.show(null);
        Map<String, String> values = values();
        context.attempt(() -> check(values, true), result -> {
            checked.set(result);
            Optional.ofNullable(result.settings()).ifPresent(next);
        });
    }

    private void edited() {
        Map<String, String> values = values();
        boolean all = strict;
        changed.set(!values.equals(original));
        check.show(() -> check(values, all));
    }

    private Checked check(Map<String, String> values, boolean all) {
        TargetSetup targets = context.operations().targets();
        var settings = new HashMap<>(values);
        String name = requireNonNull(settings.remove(ClusterSettings.NAME)).strip();
        List<String> contexts = targets.contexts(values.getOrDefault(TargetField.KUBECONFIG.key(), ""));
        try {
            return new Checked(targets.read(name, settings), Map.of(), contexts);
        } catch (InvalidFieldsException e) {
            var errors = new LinkedHashMap<String, String>();
            e.errors().stream()
                    .filter(error ->
                            all || !values.getOrDefault(error.path(), "").isBlank())
                    .forEach(error -> errors.putIfAbsent(error.path(), error.message()));
            return new Checked(null, errors, contexts);
        }
    }

    private Map<String, String> values() {
        var values = new HashMap<String, String>();
        fields.forEach((key, field) -> values.put(key, requireNonNullElse(field.get(), "")));
        return values;
    }
}
