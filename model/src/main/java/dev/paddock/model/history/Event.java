package dev.paddock.model.history;

import dev.paddock.model.text.Units;

/**
 * Something that happened.
 *
 * @param label its words for people and scripts, on which no code of Paddock depends
 */
public record Event(EventType type, String label) {
    public static Event of(EventType type) {
        return new Event(
                type, type == EventType.CANCELLED ? "failed" : Units.word(type).replace('_', ' '));
    }

    public static Event other(String label) {
        return new Event(EventType.OTHER, label);
    }
}
