package dev.paddock.model.load;

/**
 * A target's settings for profiles.
 *
 * @param automatic whether one follows each deployment
 */
public record Profiling(boolean automatic, double budgetS) {}
