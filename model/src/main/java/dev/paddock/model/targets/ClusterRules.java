package dev.paddock.model.targets;

import dev.paddock.model.fields.Rule;
import dev.paddock.model.text.Arguments;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The shapes of the names and lists that Kubernetes, S3 and the Hub accept. */
public final class ClusterRules {
    private static final String VALUE = "(\\p{Alnum}([\\w.-]{0,61}\\p{Alnum})?)";
    private static final String KEY = "([a-z0-9.-]{1,253}/)?" + VALUE;

    static final Rule NAME =
            Rule.matching("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?", "a name of lower-case letters, digits, - and .");
    static final Rule NAMESPACE =
            Rule.matching("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?", "up to 63 lower-case letters, digits and dashes");

    static final Rule GATEWAY =
            Rule.matching("([a-z0-9-]{1,63}/)?[a-z0-9][a-z0-9.-]{0,252}", "a Gateway's NAME or NAMESPACE/NAME");
    static final Rule BUCKET = Rule.matching(
            "[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]", "a bucket's name alone: 3 to 63 lower-case letters, digits, - and .");
    static final Rule URL = Rule.matching(
            "https?://(\\p{Alnum}[\\p{Alnum}.-]*|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/[\\w./~-]*)?",
            "an http or https address with no credentials in it");
    public static final Rule IMAGE = Rule.matching("\\p{Alnum}[\\w./:@-]{0,499}", "an image such as owner/name:1.0");
    static final Rule ORGANISATION = Rule.matching("\\w([\\w.-]{0,94}\\w)?", "a Hub organisation or user");
    static final Rule CREDENTIALS =
            Rule.matching("secret|environment|role|profile:[\\w.@+-]+", "secret, environment, role or profile:NAME");
    static final Rule USER =
            Rule.matching("auto|image|cluster|[1-9]\\d{0,8}|1\\d{9}", "auto, image, cluster, or a user id above 0");
    static final Rule LABEL_KEY = Rule.matching(KEY, "a name such as nvidia.com/gpu");
    public static final Rule LABEL_VALUE = Rule.matching(VALUE, "a label value such as NVIDIA-H100-80GB-HBM3");
    static final Rule SELECTOR = listOf(KEY + "=" + VALUE + "?", "key=value pairs, separated by commas");
    static final Rule TOLERATIONS = listOf(
            KEY + "(=" + VALUE + ")?(:(NoSchedule|PreferNoSchedule|NoExecute))?",
            "taints such as nvidia.com/gpu:NoSchedule, separated by commas");
    static final Rule ARGUMENTS =
            Rule.text(text -> Arguments.split(text).isPresent(), "arguments whose quotes are closed");

    static final Rule SECONDS = Rule.text(
            text -> text.matches("\\d{1,4}(\\.\\d{1,3})?") && Double.parseDouble(text) > 0,
            "a number of seconds, such as 3.7");

    private ClusterRules() {}

    static Rule oneOf(String... choices) {
        return Rule.oneOf(List.of(choices));
    }

    static Stream<String> items(String list) {
        return Stream.of(list.split(",")).map(String::strip).filter(item -> !item.isEmpty());
    }

    private static Rule listOf(String item, String expected) {
        return Rule.text(text -> items(text).allMatch(Pattern.compile(item).asMatchPredicate()), expected);
    }
}
