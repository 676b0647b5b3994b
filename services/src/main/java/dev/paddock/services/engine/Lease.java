package dev.paddock.services.engine;

import dev.paddock.model.subject.SubmissionId;

/**
 * The right to work on a run.
 *
 * @param fence rises with every claim, so that a former owner's writes can be told apart and refused
 */
public record Lease(long run, SubmissionId submission, long fence) {}
