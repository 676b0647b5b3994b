package dev.paddock.model.targets;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a setting may hold.
 *
 * @param expected the same in words, to follow "must be"
 */
record Rule(Predicate<String> accepts, String expected, List<String> choices) {
    private static final String VALUE = "(\\p{Alnum}([\\w.-]{0,61}\\p{Alnum})?)";
    private static final String KEY = "([a-z0-9.-]{1,253}/)?" + VALUE;

    static final Rule TEXT = new Rule(_ -> true, "text", List.of());
    static final Rule NAME =
            matching("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?", "a name of lower-case letters, digits, - and .");
    static final Rule NAMESPACE =
            matching("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?", "up to 63 lower-case letters, digits and dashes");
    static final Rule BUCKET = matching(
            "[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]", "a bucket's name alone: 3 to 63 lower-case letters, digits, - and .");
    static final Rule URL = matching(
            "https?://(\\p{Alnum}[\\p{Alnum}.-]*|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/[\\w./~-]*)?",
            "an http or https address with no credentials in it");
    static final Rule IMAGE = matching("\\p{Alnum}[\\w./:@-]{0,499}", "an image such as owner/name:1.0");
    static final Rule ORGANISATION = matching("\\w([\\w.-]{0,94}\\w)?", "a Hub organisation or user");
    static final Rule CREDENTIALS =
            matching("secret|environment|role|profile:[\\w.@+-]+", "secret, environment, role or profile:NAME");
    static final Rule USER =
            matching("auto|image|cluster|[1-9]\\d{0,8}|1\\d{9}", "auto, image, cluster, or a user id above 0");
    static final Rule LABEL_KEY = matching(KEY, "a name such as nvidia.com/gpu");
    static final Rule LABEL_VALUE = matching(VALUE, "a label value such as NVIDIA-H100-80GB-HBM3");
    static final Rule SELECTOR = listOf(KEY + "=" + VALUE + "?", "key=value pairs, separated by commas");
    static final Rule TOLERATIONS = listOf(
            KEY + "(=" + VALUE + ")?(:(NoSchedule|PreferNoSchedule|NoExecute))?",
            "taints such as nvidia.com/gpu:NoSchedule, separated by commas");
    static final Rule ARGUMENTS =
            new Rule(text -> Arguments.split(text).isPresent(), "arguments whose quotes are closed", List.of());

    static final Rule SECONDS = new Rule(
            text -> text.matches("\\d{1,4}(\\.\\d{1,3})?") && Double.parseDouble(text) > 0,
            "a number of seconds, such as 3.7",
            List.of());

    static Rule oneOf(String... choices) {
        return new Rule(List.of(choices)::contains, "one of " + String.join(", ", choices), List.of(choices));
    }

    static Rule range(int min, int max) {
        return new Rule(
                text -> text.matches("\\d{1,9}") && Integer.parseInt(text) >= min && Integer.parseInt(text) <= max,
                "a whole number from " + min + " to " + max,
                List.of());
    }

    static Stream<String> items(String list) {
        return Stream.of(list.split(",")).map(String::strip).filter(item -> !item.isEmpty());
    }

    private static Rule matching(String pattern, String expected) {
        return new Rule(Pattern.compile(pattern).asMatchPredicate(), expected, List.of());
    }

    private static Rule listOf(String item, String expected) {
        return new Rule(text -> items(text).allMatch(Pattern.compile(item).asMatchPredicate()), expected, List.of());
    }
}
