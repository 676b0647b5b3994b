package dev.paddock.views.context;

import dev.paddock.services.workspace.Preferences;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The choices that outlast the window. Each is a property. */
public final class Remembered {
    private final Preferences preferences;
    private final Map<String, String> values;
    private final Map<String, StringProperty> properties = new HashMap<>();
    private final AtomicBoolean unsaved = new AtomicBoolean();

    /** Reads the store, so make it before the JavaFX thread is involved. */
    public Remembered(Preferences preferences) {
        this.preferences = preferences;
        values = new ConcurrentHashMap<>(preferences.read());
    }

    public StringProperty text(String key, String fallback) {
        return properties.computeIfAbsent(key, _ -> {
            var property = new SimpleStringProperty(values.getOrDefault(key, fallback));
            property.subscribe((_, value) -> {
                values.put(key, value);
                unsaved.set(true);
            });
            return property;
        });
    }

    /** @param fallback also stands in for a constant that this release does not have */
    public <E extends Enum<E>> ObjectProperty<@Nullable E> choice(String key, Class<E> type, @Nullable E fallback) {
        StringProperty text = text(key, fallback == null ? "" : fallback.name());
        ObjectProperty<@Nullable E> property = new SimpleObjectProperty<>(fallback);
        Stream.of(type.getEnumConstants())
                .filter(constant -> constant.name().equals(text.get()))
                .forEach(property::set);
        property.subscribe((_, chosen) -> text.set(chosen == null ? "" : chosen.name()));
        return property;
    }

    public double number(String key, double fallback) {
        return Double.parseDouble(text(key, String.valueOf(fallback)).get());
    }

    public void set(String key, Object value) {
        text(key, "").set(value.toString());
    }

    /** Writes to the store if anything has changed, so call it off the JavaFX thread. */
    public void save() {
        if (unsaved.getAndSet(false)) {
            preferences.save(Map.copyOf(values));
        }
    }
}
