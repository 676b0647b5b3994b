package dev.paddock.model.monitoring;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.Rule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a server that Paddock did not create is spoken to.
 *
 * @param url null for one that was found on a cluster
 * @param model null for the first that it lists
 * @param sendKey whether it is sent the key in {@code PADDOCK_API_KEY}
 * @param probe whether it may be asked for a token
 */
public record Watch(
        @Nullable String url,
        @Nullable String model,
        @Nullable String caFile,
        boolean sendKey,
        boolean probe) {
    public static final Watch FOUND = new Watch(null, null, null, false, false);
    public static final String NAME = "name";

    public static final List<FormField> FIELDS = List.of(
            FormField.of(
                            NAME,
                            "Name",
                            Rule.matching(
                                    "\\p{Alnum}[\\w.-]{0,62}",
                                    "up to 63 letters, digits, dots, dashes and underscores"),
                            "What Paddock calls it.")
                    .mandatory(),
            FormField.of(
                            "url",
                            "URL",
                            Rule.matching(
                                    "(?i)https?://[^\\s@?#/]+(/[^\\s?#]*)?",
                                    "an http or https address with no credentials or query in it"),
                            "One server, such as http://127.0.0.1:8000, and not a load balancer.")
                    .mandatory(),
            FormField.of("model", "Model", Rule.TEXT, "For probes and load tests; by default the first that it lists."),
            FormField.of("ca_file", "CA file", Rule.TEXT, "A PEM file of certificates to trust."),
            FormField.flag("send_key", "Send the API key", "Send it the key in PADDOCK_API_KEY."),
            FormField.flag("probe", "Probe", "Ask it for one token while it is quiet, to find a hang."));

    /** @throws InvalidFieldsException with every mistake */
    public static Watch read(Map<String, String> values) {
        var fields = new FormValues(FIELDS, values);
        var watch = new Watch(
                fields.given("url", String.class),
                fields.given("model", String.class),
                fields.given("ca_file", String.class),
                fields.get("send_key", Boolean.class),
                fields.get("probe", Boolean.class));
        fields.finish("The watch");
        return watch;
    }

    public Watch probing(boolean on) {
        return new Watch(url, model, caFile, sendKey, on);
    }
}
