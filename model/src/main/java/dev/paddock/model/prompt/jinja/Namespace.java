package dev.paddock.model.prompt.jinja;

import java.util.HashMap;
import java.util.Map;

/** The one value that a template can change, which it needs to carry something out of a loop. */
final class Namespace {
    final Map<Object, Object> attributes = new HashMap<>();
}
