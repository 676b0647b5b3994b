package dev.paddock.services.rating;

import dev.paddock.model.rating.Pin;
import dev.paddock.services.db.JsonColumn;

/** The JSON in which the store keeps a {@link Pin}. Its keys are released, and never change. */
record StoredPin(String name, double elo) {
    static final JsonColumn<Pin> COLUMN =
            new JsonColumn<>("pinned model", StoredPin.class, StoredPin::of, StoredPin::value);

    static StoredPin of(Pin value) {
        return new StoredPin(value.name(), value.elo());
    }

    Pin value() {
        return new Pin(name, elo);
    }
}
