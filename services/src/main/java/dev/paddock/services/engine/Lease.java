package dev.paddock.services.engine;

import dev.paddock.model.subject.Subject;

/**
 * The right to work on a run.
 *
 * @param fence rises with every claim, so that a former owner's writes can be told apart and refused
 */
public record Lease(long run, Subject subject, long fence) {}
