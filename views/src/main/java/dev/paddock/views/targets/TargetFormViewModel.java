package dev.paddock.views.targets;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.targets.Check;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.targets.setup.TargetChecks;
import dev.paddock.services.targets.setup.TargetSetup;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.FormViewModel;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** One target's fields, checked by the same rules as {@code target add}, and the findings of its test. */
public final class TargetFormViewModel {
    static final FormField NAME = FormField.of(
                    ClusterSettings.NAME, "Name", Rule.TEXT, "What submissions call it, such as prod-east.")
            .mandatory();

    private final ViewContext context;
    private final TargetSetup setup;
    private final TargetChecks checks;
    private final TargetSetup.@Nullable Entry target;
    private final Consumer<TargetSetup.Entry> onSaved;
    private final FormViewModel<ClusterSettings> form;
    private final ReadOnlyObjectWrapper<List<String>> contexts = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyObjectWrapper<List<Check>> findings = new ReadOnlyObjectWrapper<>(List.of());
    private final Live<List<Check>> test;
    private final DiscoveryViewModel discovery;
    private final ReadOnlyBooleanWrapper trial = new ReadOnlyBooleanWrapper();

    /** @param target null for a new cluster */
    TargetFormViewModel(
            ViewContext context,
            TargetSetup setup,
            TargetChecks checks,
            TargetSetup.@Nullable Entry target,
            Consumer<TargetSetup.Entry> onSaved) {
        this.context = context;
        this.setup = setup;
        this.checks = checks;
        this.target = target;
        this.onSaved = onSaved;
        test = new Live<>(context.tasks(), findings::set);
        form = new FormViewModel<>(
                context,
                Stream.concat(Stream.of(NAME), TargetField.form().stream()).toList(),
                values -> read(setup, values));
        discovery = new DiscoveryViewModel(context.tasks(), checks, form, target != null);
        if (!isLocal()) {
            var saved = new HashMap<String, String>(
                    target == null || target.settings() == null
                            ? Map.of()
                            : target.settings().values());
            saved.put(NAME.key(), target == null ? "" : target.name());
            form.load(saved);
            var listing = new Live<>(context.tasks(), contexts::set);
            field(TargetField.KUBECONFIG.key())
                    .subscribe(file -> listing.show(() -> setup.forms().contexts(file)));
        }
        if (target == null) {
            field(TargetField.CONTEXT.key()).subscribe((_, _) -> discover());
        }
    }

    public String title() {
        return target == null ? "New cluster" : target.name();
    }

    public boolean isLocal() {
        return target != null && target.settings() == null;
    }

    /** Null for a new cluster. */
    @Nullable
    String savedName() {
        return target == null ? null : target.name();
    }

    public FormViewModel<?> fields() {
        return form;
    }

    public StringProperty field(String key) {
        return form.field(key);
    }

    /** Those of the kubeconfig that the form names. */
    public ObservableValue<List<String>> contexts() {
        return contexts.getReadOnlyProperty();
    }

    public ObservableValue<Boolean> changed() {
        return form.changed();
    }

    public ReadOnlyObjectProperty<List<Check>> findings() {
        return findings.getReadOnlyProperty();
    }

    public Live<?> testing() {
        return test;
    }

    /** Whether the test that is under way, or was last run, starts pods. */
    public ObservableValue<Boolean> trial() {
        return trial.getReadOnlyProperty();
    }

    DiscoveryViewModel discovery() {
        return discovery;
    }

    /** Asks the cluster for its settings, which take the place of a test's findings. */
    public void discover() {
        cancelTest();
        findings.set(List.of());
        discovery.ask();
    }

    public void browse() {
        context.files().dataFiles("Kubeconfig", true).stream()
                .map(Path::toString)
                .reduce((first, second) -> first + File.pathSeparator + second)
                .ifPresent(field(TargetField.KUBECONFIG.key())::set);
    }

    /** How many of a section's folded settings differ from their defaults. */
    ObservableValue<Number> setIn(TargetField.Section section) {
        List<TargetField> fields = section.folded();
        return Bindings.createLongBinding(
                () -> fields.stream()
                        .filter(field -> {
                            String value = requireNonNullElse(field(field.key()).get(), "")
                                    .strip();
                            return !value.isEmpty()
                                    && !value.equals(field.formField().fallback());
                        })
                        .count(),
                fields.stream().map(field -> field(field.key())).toArray(StringProperty[]::new));
    }

    /** Tries the values as they are typed, saved or not. */
    public void test() {
        test(false);
    }

    /** The same, and then with trial pods. */
    void testWithPods() {
        test(true);
    }

    void cancelTest() {
        test.show(null);
        discovery.cancel();
    }

    private void test(boolean withPods) {
        findings.set(List.of());
        trial.set(withPods);
        if (isLocal()) {
            test.show(() -> checks.doctor(title(), false));
        } else {
            form.ifValid(settings -> test.show(() -> checks.doctor(settings, withPods)));
        }
    }

    public void save() {
        form.ifValid(settings -> context.attempt(
                () -> {
                    if (target == null) {
                        setup.add(settings);
                    } else {
                        setup.change(settings);
                    }
                    return setup.list().stream()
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

    private static ClusterSettings read(TargetSetup setup, Map<String, String> values) {
        var settings = new HashMap<>(values);
        String name = requireNonNull(settings.remove(NAME.key())).strip();
        return setup.forms().read(name, settings);
    }
}
