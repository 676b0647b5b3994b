package dev.paddock.services.targets;

import dev.paddock.services.source.ModelDescription;
import java.util.List;

/** A model server that a target knows how to run. */
public record RuntimeOffer(
        String name, ModelDescription.Format format, List<String> quantizations, boolean installed) {}
