package dev.paddock.model.targets;

/** What sort of place a target is. The store keeps these names. */
public enum TargetKind {
    /** A computer, this one or a teammate's. */
    LOCAL,
    CLUSTER,
    /** In place of a target, for the record of an imported page. */
    IMPORTED,
    /** In place of a target, for a generated record. */
    SAMPLE
}
