package dev.paddock.model.weights;

/**
 * The record of one set of prepared files. The teardown of the last submission that refers to it deletes it.
 *
 * @param jobName the one job that prepares them, whichever submission starts it
 */
public record Weights(String id, WeightsPlan plan, String jobName) {}
