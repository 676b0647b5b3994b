package dev.paddock.model.submission;

/** Where a submission stands. Protection is not among these: it lies on top of one. */
public enum Status {
    PENDING,
    DEPLOYED,
    FAILED,
    /** Compute released, weights kept. */
    INACTIVE,
    /** Everything removed, record kept. */
    TORNDOWN
}
