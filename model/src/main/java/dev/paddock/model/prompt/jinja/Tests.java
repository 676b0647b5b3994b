package dev.paddock.model.prompt.jinja;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What may follow {@code is}. */
final class Tests {
    private Tests() {}

    static boolean holds(String name, Object value, Call call) {
        Predicate<String> operator = symbol -> Values.isTrue(Operators.apply(symbol, value, call.get(0)));
        return switch (name) {
            case "defined" -> value != Absent.UNDEFINED;
            case "undefined" -> value == Absent.UNDEFINED;
            case "none" -> value == Absent.NONE;
            case "true" -> value.equals(true);
            case "false" -> value.equals(false);
            case "boolean" -> value instanceof Boolean;
            case "string" -> value instanceof String;
            case "number" -> value instanceof Number || value instanceof Boolean;
            case "integer" -> value instanceof Long;
            case "float" -> value instanceof Double;
            case "mapping" -> value instanceof Map;
            case "callable" -> value instanceof Call.Target;
            case "iterable", "sequence" ->
                value instanceof List || value instanceof Map || value instanceof String || value == Absent.UNDEFINED;
            case "even" -> Values.asInteger(value) % 2 == 0;
            case "odd" -> Values.asInteger(value) % 2 != 0;
            case "sameas" -> Values.asKey(value).equals(call.get(0));
            case "eq", "equalto", "==" -> operator.test("==");
            case "ne", "!=" -> operator.test("!=");
            case "in" -> operator.test("in");
            default -> throw new TemplateException("it uses the test " + name + ", which Paddock does not have");
        };
    }
}
