package dev.paddock.services.runtime;

import dev.paddock.model.submission.spec.Capacity;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.weights.WeightsPlan;

/**
 * What a server is told at its start.
 *
 * @param name the model name that it answers to
 * @param folder where it finds the prepared weights
 */
public record ServerOptions(
        String name,
        WeightsPlan weights,
        Serving serving,
        Capacity capacity,
        String folder,
        String host,
        String port) {}
