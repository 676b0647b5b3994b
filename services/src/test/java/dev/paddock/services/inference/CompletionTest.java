package dev.paddock.services.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.prompt.Candidate;
import dev.paddock.services.io.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompletionTest {
    private static List<String> predictions(String json) {
        return Completion.readPredictions(Json.read(json, JsonNode.class), List.of("\n")).candidates().stream()
                .map(Candidate::text)
                .toList();
    }

    @Test
    void aPredictionIsATextAChoiceOrAListOfEither() {
        assertThat(predictions("{\"predictions\": [\"Hi\\nUser:\"]}")).containsExactly("Hi");
        assertThat(predictions("{\"predictions\": [[\"A\", {\"text\": \"B\"}]]}"))
                .containsExactly("A", "B");
    }

    @Test
    void anyOtherShapeIsABadReply() {
        assertThatThrownBy(() -> predictions("{\"outputs\": [\"Hi\"]}")).hasMessage("The reply has no predictions.");
        assertThatThrownBy(() -> predictions("{\"predictions\": [0.5]}")).hasMessageContaining("has no text");
    }
}
