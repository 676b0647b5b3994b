package dev.paddock.services.runtime;

/** How a server is asked for a completion. */
public enum CompletionProtocol {
    OPENAI,
    /** KServe's V1 protocol, with OpenAI's request as its one instance. It neither streams nor counts tokens. */
    KSERVE_V1;

    public String healthPath(String model) {
        return this == OPENAI ? "health" : "v1/models/" + model;
    }

    public String completionPath(String model) {
        return this == OPENAI ? "v1/completions" : healthPath(model) + ":predict";
    }
}
