package dev.paddock.model.prompt.jinja;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The functions that every template has. */
final class Globals {
    private static final Pattern DIRECTIVE = Pattern.compile("%(-?.)");
    private static final Map<String, String> DATE_PATTERNS = Map.ofEntries(
            Map.entry("Y", "uuuu"),
            Map.entry("m", "MM"),
            Map.entry("d", "dd"),
            Map.entry("-d", "d"),
            Map.entry("b", "MMM"),
            Map.entry("B", "MMMM"),
            Map.entry("a", "EEE"),
            Map.entry("A", "EEEE"),
            Map.entry("H", "HH"),
            Map.entry("M", "mm"),
            Map.entry("S", "ss"));

    private Globals() {}

    static Map<String, Call.Target> all(LocalDateTime now) {
        return Map.of(
                "raise_exception",
                call -> {
                    throw new TemplateException("it says: " + Values.print(call.get(0)));
                },
                "strftime_now",
                call -> date(now, call.text(0)),
                "range",
                Globals::range,
                "namespace",
                Globals::namespace,
                "dict",
                Call::named);
    }

    private static Object range(Call call) {
        boolean fromZero = call.positional().size() == 1;
        return Values.range(
                        fromZero ? 0 : Values.asInteger(call.get(0)),
                        Values.asInteger(call.get(fromZero ? 0 : 1)),
                        Values.asInteger(call.get(2, "step", 1L)))
                .boxed()
                .toList();
    }

    private static Object namespace(Call call) {
        var namespace = new Namespace();
        namespace.attributes.putAll(Values.asMap(call.get(0, "", Map.of())));
        namespace.attributes.putAll(call.named());
        return namespace;
    }

    private static String date(LocalDateTime now, String format) {
        return DIRECTIVE.matcher(format).replaceAll(directive -> {
            String pattern = DATE_PATTERNS.get(directive.group(1));
            if (pattern == null) {
                throw new TemplateException("it uses " + directive.group() + " in a date, which Paddock does not have");
            }
            return now.format(DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH));
        });
    }
}
