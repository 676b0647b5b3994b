package dev.paddock.services.db;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.Problem;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a domain record is kept as JSON. The stored shape is a record of its own, so that the domain's can change without
 * a migration. A key that the shape lacks makes the row unreadable, since passing over it could change its meaning.
 */
public final class JsonColumn<T> {
    private final String noun;
    private final Function<T, Object> toShape;
    private final Parser<T> parser;

    private interface Parser<T> {
        T parse(String json) throws JsonProcessingException;
    }

    /** @param noun what it holds, for messages */
    public <S> JsonColumn(String noun, Class<S> shape, Function<T, S> toShape, Function<S, T> fromShape) {
        this.noun = noun;
        this.toShape = toShape::apply;
        this.parser = json -> fromShape.apply(Json.MAPPER.readValue(json, shape));
    }

    /** For a value that has been checked to hold no secret. */
    public String write(T value) {
        return Json.write(toShape.apply(value));
    }

    /** For one that holds what people, models or other programs wrote. */
    public @Nullable String write(@Nullable T value, Secrets secrets) {
        return value == null ? null : Json.write(toShape.apply(value), secrets::redact);
    }

    /** @param owner what the row belongs to, for messages */
    public T read(String json, Object owner) {
        try {
            return parser.parse(json);
        } catch (JsonProcessingException | RuntimeException e) {
            throw new UnreadableRowException(new Problem(
                    "The stored " + noun + " of " + owner + " cannot be read: "
                            + (e instanceof UnrecognizedPropertyException unknown
                                    ? "it has the unknown key " + Fields.quote(unknown.getPropertyName())
                                    : "it is damaged")
                            + ".",
                    "Update Paddock if a newer one wrote it, or restore a backup."));
        }
    }

    public @Nullable T readNullable(@Nullable String json, Object owner) {
        return json == null ? null : read(json, owner);
    }
}
