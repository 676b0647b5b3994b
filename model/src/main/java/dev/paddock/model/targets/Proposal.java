package dev.paddock.model.targets;

import java.util.List;

/**
 * The settings that a look at a cluster suggests.
 *
 * @param notes what could not be found out, and what to do about it
 */
public record Proposal(List<Setting> settings, List<String> notes) {
    /** @param alternatives other values that the cluster offers */
    public record Setting(TargetField field, String value, String reason, List<String> alternatives) {
        public Setting(TargetField field, Object value, String reason) {
            this(field, value.toString(), reason, List.of());
        }

        public String explanation() {
            return reason + (alternatives.isEmpty() ? "" : " There is also: " + String.join(", ", alternatives) + ".");
        }
    }
}
