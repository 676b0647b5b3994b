package dev.paddock.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.paddock.services.io.DocumentFiles;
import dev.paddock.services.io.Json;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The OpenAPI file, to which every exchange of the API's tests is held. */
final class Contract {
    private static final JsonNode FILE = Json.MAPPER.valueToTree(DocumentFiles.read(Path.of("../docs/openapi.yaml")));
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    private Contract() {}

    /** By method and path, such as "GET /models". */
    static Map<String, JsonNode> services() {
        var found = new TreeMap<String, JsonNode>();
        FILE.path("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    if (operation.has("responses")) {
                        found.put(method.toUpperCase(Locale.ROOT) + " " + path, operation);
                    }
                }));
        return found;
    }

    static void check(String route, String sent, int status, String type, String body) {
        String template = route.replaceFirst("\\?.*", "")
                .replaceFirst("/models/(?!submit)[^/]+", "/models/{id}")
                .replace("/v1/models/{id}", "/v1/models/{model}");
        JsonNode operation = services().get(template);
        if (operation == null) {
            assertThat(status).as(route).isIn(404, 405);
            return;
        }
        JsonNode response =
                resolve(operation.path("responses").path(status < 400 ? String.valueOf(status) : "default"));
        JsonNode schema =
                response.path("content").path(type.replaceFirst(";.*", "")).path("schema");
        assertThat(schema.isObject())
                .as("%s describes %d as %s", template, status, type)
                .isTrue();
        if (type.startsWith("application/json")) {
            validate(schema, body);
        }
        if (status < 400 && sent != null) {
            validate(resolve(operation.path("requestBody")).at("/content/application~1json/schema"), sent);
        }
        if (status < 400 && route.contains("?")) {
            assertThat(operation.path("parameters").findValuesAsText("name"))
                    .containsAll(Stream.of(route.replaceFirst(".*\\?", "").split("&"))
                            .map(pair -> pair.replaceFirst("=.*", ""))
                            .toList());
        }
    }

    private static JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? FILE.at(node.get("$ref").asText().substring(1)) : node;
    }

    private static void validate(JsonNode schema, String json) {
        ObjectNode whole = schema.<ObjectNode>deepCopy().set("components", FILE.get("components"));
        assertThat(SCHEMAS.getSchema(whole).validate(Json.read(json, JsonNode.class)))
                .as(json)
                .isEmpty();
    }
}
