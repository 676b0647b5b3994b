package dev.paddock.views.endpoint;

import dev.paddock.views.context.Page;

/** The tabs of one endpoint, in their order. */
public enum EndpointPage implements Page {
    ROLLOUT,
    HISTORY,
    CALL_IT
}
