package dev.paddock.model.prompt.jinja;

import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What may follow {@code |}. */
final class Filters {
    private Filters() {}

    static Object apply(String name, Object value, Call call) {
        return switch (name) {
            case "default", "d" ->
                value == Absent.UNDEFINED || (Values.isTrue(call.get(1, "boolean", false)) && !Values.isTrue(value))
                        ? call.get(0, "default_value", "")
                        : value;
            case "string", "safe" -> Values.print(value);
            case "trim" -> Methods.ofText(Values.print(value), "strip", call);
            case "upper", "lower", "capitalize", "title", "replace" -> Methods.ofText(Values.print(value), name, call);
            case "tojson" -> Literals.json(value, call.get(1, "indent", Absent.NONE));
            case "int" ->
                value instanceof Number number
                        ? number.longValue()
                        : Values.print(value).matches("-?\\d{1,18}") ? Long.parseLong(Values.print(value)) : 0L;
            case "length", "count" ->
                value instanceof String text
                        ? (long) text.codePointCount(0, text.length())
                        : (long) Values.items(value).size();
            case "list" -> Values.items(value);
            case "first" -> Values.item(Values.items(value), 0L);
            case "last" -> Values.item(Values.items(value), -1L);
            case "reverse" -> Values.slice(value, new Call(List.of(Absent.NONE, Absent.NONE, -1L), Map.of()));
            case "join" -> Values.join(Values.print(call.get(0, "d", "")), Values.items(value));
            case "items" -> value == Absent.UNDEFINED ? List.of() : Methods.entries(Values.asMap(value));
            case "dictsort" ->
                Methods.entries(Values.asMap(value)).stream()
                        .sorted(Comparator.comparing(
                                entry -> Values.print(entry.getFirst()), String.CASE_INSENSITIVE_ORDER))
                        .toList();

            case "unique" ->
                Values.items(value).stream().map(Values::asKey).distinct().toList();
            case "map" ->
                Values.items(value).stream()
                        .map(item -> call.positional().isEmpty()
                                ? Values.item(item, call.get(0, "attribute", ""))
                                : apply(call.text(0), item, call.from(1)))
                        .toList();
            case "select", "reject" ->
                Values.items(value).stream()
                        .filter(item -> passes(item, call) == name.equals("select"))
                        .toList();
            case "selectattr", "rejectattr" ->
                Values.items(value).stream()
                        .filter(item ->
                                passes(Values.item(item, call.get(0)), call.from(1)) == name.equals("selectattr"))
                        .toList();
            default -> throw new TemplateException("it uses the filter " + name + ", which Paddock does not have");
        };
    }

    private static boolean passes(Object value, Call test) {
        return test.positional().isEmpty() ? Values.isTrue(value) : Tests.holds(test.text(0), value, test.from(1));
    }
}
