package dev.paddock.model.evaluation;

/** How an evaluator is spoken to. */
public enum Protocol {
    /** An instruction-following model behind {@code /v1/chat/completions}, which is asked a question. */
    CHAT,
    /** A guard model behind the same route, which is given the exchange itself. */
    GUARD,
    /** vLLM's {@code /classify}. */
    CLASSIFY,
    /** vLLM's {@code /pooling}. */
    POOLING,
    /** {@code /v1/rerank}, of llama-server or vLLM. */
    RERANK,
    /** One of this workspace's deployed models, which is asked a question through its formatter. */
    SUBMISSION
}
