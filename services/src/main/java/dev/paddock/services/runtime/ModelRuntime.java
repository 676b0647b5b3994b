package dev.paddock.services.runtime;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.source.ModelDescription;
import java.util.Map;
import java.util.Optional;

/** A model server, as far as it is the same on every target. */
public interface ModelRuntime {
    /** As specs and records name it. */
    String name();

    /** Why it cannot serve a model whose format and quantization it takes, if it cannot. */
    default Optional<Problem> objection(Spec spec, ModelDescription model) {
        return Optional.empty();
    }

    /** Why it would refuse requests with these parameters, if it would. */
    default Optional<Problem> objection(GenerationParams params) {
        return Optional.empty();
    }

    /** Whether it refuses more candidates than it was started with. */
    default boolean hasFixedSlots() {
        return false;
    }

    default CompletionProtocol protocol() {
        return CompletionProtocol.OPENAI;
    }

    /** The variable from which it takes a key that it then asks of every caller. */
    default Optional<String> keyVariable() {
        return Optional.empty();
    }

    /** Any further ones are applied after the reply has arrived. */
    default int maxStoppingWords() {
        return Integer.MAX_VALUE;
    }

    /** The fields of a request that ask for the repetition penalty, which OpenAI's protocol lacks. */
    default Map<String, Object> repetitionPenalty(GenerationParams params) {
        // An embedded server that an earlier release has left running refuses the field.
        return params.repetitionPenalty() == 1 ? Map.of() : Map.of("repetition_penalty", params.repetitionPenalty());
    }

    /** Whether its health route goes on answering while its model hangs. */
    default boolean looksHealthyWhenHung() {
        return false;
    }
}
