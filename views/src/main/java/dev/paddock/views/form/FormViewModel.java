package dev.paddock.views.form;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The text in a form's fields, checked by the same rules as the command that takes them. */
public final class FormViewModel<T> {
    private record Checked<T>(@Nullable T result, Map<String, String> errors) {}

    private final ViewContext context;
    private final List<FormField> fields;
    private final Function<Map<String, String>, T> read;
    private final Map<String, StringProperty> texts = new LinkedHashMap<>();
    private final ObjectProperty<Checked<T>> checked = new SimpleObjectProperty<>(new Checked<>(null, Map.of()));
    private final ReadOnlyBooleanWrapper changed = new ReadOnlyBooleanWrapper();
    private final Live<Checked<T>> check;
    private Map<String, String> original = Map.of();
    private boolean loading;

    /** Until the values are used, an empty field is no mistake. */
    private boolean strict;

    /** @param read runs in the background, and throws {@link InvalidFieldsException} with every mistake */
    public FormViewModel(ViewContext context, List<FormField> fields, Function<Map<String, String>, T> read) {
        this.context = context;
        this.fields = fields;
        this.read = read;
        check = new Live<>(context.tasks(), checked::set);
        for (FormField field : fields) {
            var text = new SimpleStringProperty("");
            text.subscribe((_, _) -> edited());
            texts.put(field.key(), text);
        }
    }

    /** Shows saved values in place of whatever has been typed. */
    public void load(Map<String, String> saved) {
        loading = true;
        fields.forEach(field -> field(field.key())
                .set(saved.getOrDefault(field.key(), field.choices().isEmpty() ? "" : field.fallback())));
        loading = false;
        strict = false;
        original = values();
        edited();
    }

    public List<FormField> fields() {
        return fields;
    }

    public StringProperty field(String key) {
        return requireNonNull(texts.get(key), key);
    }

    /** Empty while the field is fine. */
    public ObservableValue<String> error(String key) {
        return checked.map(found -> found.errors().getOrDefault(key, ""));
    }

    /** What stands in the way of saving, which may be scrolled out of sight. */
    public ObservableValue<String> outlook() {
        return checked.map(found -> found.errors().isEmpty()
                ? ""
                : "To fix: " + found.errors().keySet().stream().map(this::title).collect(Collectors.joining("; ")));
    }

    /** What the values come to; null while they have a mistake. */
    public ObservableValue<@Nullable T> result() {
        return checked.map(Checked::result);
    }

    public ObservableValue<Boolean> changed() {
        return changed.getReadOnlyProperty();
    }

    public void ifValid(Consumer<T> next) {
        strict = true;
        check.show(null);
        Map<String, String> values = values();
        context.attempt(() -> check(values, true), found -> {
            checked.set(found);
            Optional.ofNullable(found.result()).ifPresent(next);
        });
    }

    private String title(String key) {
        return fields.stream()
                .filter(field -> field.key().equals(key))
                .map(FormField::title)
                .findFirst()
                .orElse(key);
    }

    private void edited() {
        if (!loading) {
            Map<String, String> values = values();
            boolean all = strict;
            changed.set(!values.equals(original));
            check.show(() -> check(values, all));
        }
    }

    private Checked<T> check(Map<String, String> values, boolean all) {
        try {
            return new Checked<>(read.apply(values), Map.of());
        } catch (InvalidFieldsException e) {
            var errors = new LinkedHashMap<String, String>();
            e.errors().stream()
                    .filter(error ->
                            all || !values.getOrDefault(error.path(), "").isBlank())
                    .forEach(error -> errors.putIfAbsent(error.path(), error.message()));
            return new Checked<>(null, errors);
        }
    }

    /** Of the fields that apply. */
    public Map<String, String> values() {
        String mode = requireNonNullElse(field(fields.getFirst().key()).get(), "");
        return fields.stream()
                .filter(field -> field.appliesWith(mode))
                .collect(Collectors.toMap(
                        FormField::key,
                        field -> requireNonNullElse(field(field.key()).get(), "")));
    }
}
