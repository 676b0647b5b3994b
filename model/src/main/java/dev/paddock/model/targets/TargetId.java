package dev.paddock.model.targets;

import dev.paddock.model.problem.Problem;
import java.util.stream.Stream;

/** A target as the records refer to it. */
public record TargetId(String name, TargetKind kind) {
    /** What people call their own computer. A shared store tells computers apart by a name after an {@code @}. */
    public static final String LOCAL = "local";

    public static final TargetId IMPORTED = new TargetId("imported", TargetKind.IMPORTED);
    /** No cluster can have this name. */
    public static final TargetId SAMPLE = new TargetId("(sample)", TargetKind.SAMPLE);

    /** For a name that a user gave. A record carries its target's kind, and needs no parsing. */
    public static TargetId parse(String name) {
        if (name.equals(LOCAL) || name.startsWith(LOCAL + "@")) {
            return new TargetId(name, TargetKind.LOCAL);
        }
        return Stream.of(IMPORTED, SAMPLE)
                .filter(known -> known.name.equals(name))
                .findFirst()
                .orElse(new TargetId(name, TargetKind.CLUSTER));
    }

    public boolean isLocal() {
        return kind == TargetKind.LOCAL;
    }

    public boolean isCluster() {
        return kind == TargetKind.CLUSTER;
    }

    /** @param computer what the records call the one that asks */
    public boolean reachableFrom(String computer) {
        return isCluster() || name.equals(computer);
    }

    /** Why nothing was done on it while it is read-only. */
    public Problem readOnly() {
        return kind == TargetKind.SAMPLE
                ? new Problem(
                        "This is sample data, and nothing can be run or reached in it.",
                        "Use your own workspace for that.")
                : new Problem(
                        "The target " + name + " is read-only, so nothing was done.",
                        "Switch that off in Settings, or with `paddock target read-only " + name + " off`.");
    }

    @Override
    public String toString() {
        return name;
    }
}
