package dev.paddock.model.targets;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.text.Arguments;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cluster target as the user described it. It names credentials and never holds any.
 *
 * @param values by {@link TargetField#key}; a field left at its default is absent
 */
public record ClusterSettings(String name, Map<String, String> values) {
    public static final String NAME = "name";

    private static final Pattern VALID_NAME = Pattern.compile("[a-z0-9][a-z0-9-]{0,39}");

    /** A taint that pods tolerate; with no value, whatever its value. */
    public record Taint(
            String key, @Nullable String value, @Nullable String effect) {}

    public ClusterSettings {
        values = Map.copyOf(values);
    }

    /**
     * @param moreRules rejects what depends on the workspace or the computer, in the same report
     * @throws InvalidFieldsException with every mistake
     */
    public static ClusterSettings read(
            String name, Map<String, String> document, BiConsumer<ClusterSettings, FormValues> moreRules) {
        var fields = new FormValues(TargetField.form(), document);
        if (!VALID_NAME.matcher(name).matches()) {
            fields.reject(NAME, "must be up to 40 lower-case letters, digits and dashes, such as prod-east");
        }
        var values = new HashMap<String, String>();
        for (FormField field : TargetField.form()) {
            String value = Objects.toString(fields.given(field.key(), Object.class), field.fallback());
            if (Arguments.holdCredential(value)) {
                fields.reject(
                        field.key(),
                        "holds a credential, which must not be stored; put it in a Secret, and name that as api_key_secret or hub_secret");
            } else if (!value.equals(field.fallback())) {
                values.put(field.key(), value);
            }
        }
        var settings = new ClusterSettings(name, values);
        List<TargetField> absent = Stream.of(TargetField.BUCKET, TargetField.WORKER_IMAGE)
                .filter(field -> document.getOrDefault(field.key(), "").isBlank())
                .toList();
        if (absent.size() == 1) {
            fields.reject(
                    absent.getFirst().key(),
                    "is required, unless the target only watches and has neither a bucket nor a worker image");
        }
        if (settings.credentialsSecret().isEmpty() && settings.is(TargetField.S3_CREDENTIALS, "secret")) {
            fields.reject(
                    TargetField.S3_CREDENTIALS.key(),
                    "must be environment, role or profile:NAME when there is no credentials Secret");
        }
        if (settings.optional(TargetField.HUB_ORGANISATION).isPresent()
                && settings.optional(TargetField.HUB_SECRET).isEmpty()) {
            fields.reject(TargetField.HUB_SECRET.key(), "is required for pushing to a Hub organisation");
        }
        moreRules.accept(settings, fields);
        fields.finish("The target");
        return settings;
    }

    /** The value or the default; empty text if there is neither. */
    public String text(TargetField field) {
        return values.getOrDefault(field.key(), field.formField().fallback());
    }

    public ClusterSettings with(TargetField field, String value) {
        var changed = new HashMap<>(values);
        changed.put(field.key(), value);
        return new ClusterSettings(name, changed);
    }

    public Optional<String> optional(TargetField field) {
        return Optional.of(text(field)).filter(text -> !text.isEmpty());
    }

    public boolean is(TargetField field, String value) {
        return text(field).equals(value);
    }

    /** For a field that has a default. */
    public int number(TargetField field) {
        return Integer.parseInt(text(field));
    }

    public Optional<Integer> optionalNumber(TargetField field) {
        return optional(field).map(Integer::valueOf);
    }

    public List<String> arguments(TargetField field) {
        return Arguments.split(text(field)).orElseThrow();
    }

    public Optional<String> credentialsSecret() {
        return optional(TargetField.CREDENTIALS_SECRET).filter(secret -> !secret.equals("none"));
    }

    public Optional<String> endpointForPods() {
        return optional(TargetField.CLUSTER_ENDPOINT).or(() -> optional(TargetField.ENDPOINT));
    }

    public boolean pathStyle() {
        return is(TargetField.ADDRESSING, "auto")
                ? optional(TargetField.ENDPOINT).isPresent()
                : is(TargetField.ADDRESSING, "path");
    }

    /** Whether Paddock only monitors it, and creates nothing there. */
    public boolean watchOnly() {
        return optional(TargetField.BUCKET).isEmpty()
                && optional(TargetField.WORKER_IMAGE).isEmpty();
    }

    public boolean hasGpus() {
        return number(TargetField.GPU_MEMORY_GB) > 0;
    }

    public boolean knative() {
        return is(TargetField.KSERVE_MODE, "Knative") || is(TargetField.KSERVE_MODE, "Serverless");
    }

    /** Whether KServe is to give new servers an address outside the cluster. Access by URL needs one, unless told otherwise. */
    public boolean servesOutside() {
        return is(TargetField.VISIBILITY, "auto")
                ? is(TargetField.ACCESS, "url")
                : is(TargetField.VISIBILITY, "public");
    }

    /** @param gpu whether the pod asks for one, and so for the GPU type and the GPU nodes */
    public Map<String, String> nodeSelector(boolean gpu) {
        var selector = new TreeMap<String, String>();
        ClusterRules.items(text(TargetField.NODE_SELECTOR) + "," + (gpu ? text(TargetField.GPU_NODE_SELECTOR) : ""))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> selector.put(pair[0], pair[1]));
        optional(TargetField.GPU_TYPE)
                .filter(_ -> gpu)
                .ifPresent(type -> selector.put(text(TargetField.GPU_LABEL), type));
        return selector;
    }

    public List<Taint> tolerations() {
        return ClusterRules.items(text(TargetField.TOLERATIONS))
                .map(item -> {
                    String[] effect = item.split(":", 2);
                    String[] value = effect[0].split("=", 2);
                    return new Taint(
                            value[0], value.length > 1 ? value[1] : null, effect.length > 1 ? effect[1] : null);
                })
                .toList();
    }

    /** Names a setting in a next step, so that it can be found in the window and on the command line alike. */
    public String describe(TargetField field) {
        return field.key() + " of target " + name;
    }
}
