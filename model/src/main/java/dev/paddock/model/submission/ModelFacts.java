package dev.paddock.model.submission;

/**
 * What the checks learned about a submission's model.
 *
 * @param revision the pinned commit, or a folder's digest
 */
public record ModelFacts(String architecture, long parameters, String revision, String runtime) {}
