package dev.paddock.model.logs;

import dev.paddock.model.subject.SubmissionId;

/** A line that a search of every submission's log has found. */
public record LogMatch(SubmissionId submission, LogLine line) {
    /** A search ends at this many, so that a common word costs no more than a rare one. */
    public static final int MAX = 2000;
}
