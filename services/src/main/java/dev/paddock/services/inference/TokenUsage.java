package dev.paddock.services.inference;

import org.jspecify.annotations.Nullable;

/** Token counts, where the server gives them. */
public record TokenUsage(@Nullable Integer prompt, @Nullable Integer completion) {}
