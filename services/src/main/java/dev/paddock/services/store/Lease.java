package dev.paddock.services.store;

import dev.paddock.model.submission.SubmissionId;

/**
 * The right to work on a run.
 *
 * @param fence rises with every claim, so that a former owner's writes can be told apart and refused
 */
public record Lease(long run, SubmissionId submission, long fence) {}
