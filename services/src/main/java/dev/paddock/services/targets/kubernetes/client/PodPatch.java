package dev.paddock.services.targets.kubernetes.client;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.DocumentFiles;
import dev.paddock.services.io.Json;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a target adds to every pod of its jobs and servers. docs/pods.md has the format. */
public final class PodPatch {
    public enum Scope {
        JOBS,
        SERVERS
    }

    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    /** fabric8 keeps a misspelt key, which the cluster would then drop in silence. */
    private static final ObjectMapper STRICT = JsonMapper.builder()
            .annotationIntrospector(new JacksonAnnotationIntrospector() {
                @Override
                public Boolean hasAnySetter(Annotated member) {
                    return false;
                }
            })
            .build();

    private static final String NAME = "[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?";
    private static final Pattern METADATA_KEY = Pattern.compile("([a-z0-9][-a-z0-9.]{0,252}/)?" + NAME);
    private static final Pattern LABEL_VALUE = Pattern.compile("(" + NAME + ")?");
    private static final List<String> METADATA = List.of("labels", "annotations");
    private static final List<String> CONTAINER = List.of("env", "envFrom", "volumeMounts");
    private static final List<String> POD = List.of(
            "volumes",
            "runtimeClassName",
            "priorityClassName",
            "schedulerName",
            "affinity",
            "hostAliases",
            "dnsConfig");
    private static final List<String> OWN_VOLUMES = List.of("scratch", "weights", "shm");
    private static final Pattern CREDENTIAL_NAME = Pattern.compile("(?i)(.*_)?(token|secret|password|passwd|key)");
    private static final Pattern CREDENTIAL_IN_URL = Pattern.compile("(^|://)[^/\\s@:]*:[^/\\s@]*@");

    private final ObjectNode patch;

    private PodPatch(ObjectNode patch) {
        this.patch = patch;
    }

    /** @throws BadInputException with the mistake, to follow the setting's name */
    public static PodPatch parse(String yaml) {
        JsonNode document = Json.MAPPER.valueToTree(requireNonNullElse(DocumentFiles.yaml(yaml, "its YAML"), Map.of()));
        var patch = new PodPatch(requireKeys(document, "", List.of("jobs", "servers")));
        for (Scope scope : Scope.values()) {
            patch.patch
                    .optional(Units.word(scope))
                    .ifPresent(part -> requireKeys(part, Units.word(scope) + ".", List.of()));
            PodTemplateSpec pod = patch.applyTo(
                    new PodTemplateSpecBuilder()
                            .withNewMetadata()
                            .endMetadata()
                            .withNewSpec()
                            .addNewContainer()
                            .endContainer()
                            .endSpec()
                            .build(),
                    scope);
            requireVolumes(pod.getSpec());
        }
        return patch;
    }

    private static void requireVolumes(PodSpec pod) {
        for (VolumeMount mount : pod.getContainers().getFirst().getVolumeMounts()) {
            if (!OWN_VOLUMES.contains(mount.getName())
                    && pod.getVolumes().stream()
                            .noneMatch(volume -> Objects.equals(volume.getName(), mount.getName()))) {
                throw new BadInputException(
                        "mounts " + Fields.quote(mount.getName()) + ", which is not among its volumes for those pods");
            }
        }
    }

    /** First what is for all pods, then what is for this scope. A later variable, volume or mount replaces its namesake. */
    public PodTemplateSpec applyTo(PodTemplateSpec template, Scope scope) {
        ObjectNode pod = SERIALIZATION.convertValue(template, ObjectNode.class);
        ObjectNode spec = pod.withObjectProperty("spec");
        for (JsonNode part : List.of(patch, patch.path(Units.word(scope)))) {
            part.forEachEntry((key, value) -> {
                if (METADATA.contains(key)) {
                    value.forEachEntry(
                            (name, text) -> pod.withObject("/metadata/" + key).put(name, text.asText()));
                } else if (CONTAINER.contains(key)) {
                    Stream.of("initContainers", "containers")
                            .flatMap(kind -> spec.path(kind).valueStream())
                            .forEach(container -> merge((ObjectNode) container, key, value));
                } else if (POD.contains(key)) {
                    merge(spec, key, value);
                }
            });
        }
        try {
            return STRICT.convertValue(pod, PodTemplateSpec.class);
        } catch (IllegalArgumentException e) {
            if (e.getCause() instanceof UnrecognizedPropertyException unknown) {
                throw new BadInputException("has the key " + Fields.quote(unknown.getPropertyName())
                        + " where a pod's manifest has none; check its spelling");
            }
            String where = e.getCause() instanceof JsonMappingException mistake
                    ? mistake.getPath().stream()
                            .map(JsonMappingException.Reference::getFieldName)
                            .filter(Objects::nonNull)
                            .reduce((_, last) -> last)
                            .orElse("a value")
                    : "a value";
            throw new BadInputException("has " + where + " in another shape than a pod's manifest has it");
        }
    }

    private static void merge(ObjectNode parent, String key, JsonNode value) {
        if (!value.isArray()) {
            parent.set(key, value);
            return;
        }
        String identity = key.equals("volumeMounts") ? "mountPath" : "name";
        ArrayNode items = parent.path(key) instanceof ArrayNode existing ? existing : parent.putArray(key);
        value.forEach(item -> items.removeIf(
                        old -> item.has(identity) && item.get(identity).equals(old.get(identity)))
                .add(item));
    }

    private static ObjectNode requireKeys(JsonNode part, String prefix, List<String> more) {
        if (!(part instanceof ObjectNode object)) {
            throw new BadInputException("must hold keys and values, such as `" + prefix.replace(".", ": {")
                    + "runtimeClassName: nvidia" + (prefix.isEmpty() ? "`" : "}`"));
        }
        List<String> known =
                Stream.of(METADATA, CONTAINER, POD, more).flatMap(List::stream).toList();
        object.forEachEntry((key, value) -> {
            if (!known.contains(key)) {
                throw new BadInputException(
                        "has the key " + Fields.quote(prefix + key) + ", and takes only " + String.join(", ", known));
            } else if (METADATA.contains(key)) {
                requireTexts(value, prefix + key);
            } else if ((CONTAINER.contains(key) || key.equals("volumes"))
                    && !(value.isArray() && value.valueStream().allMatch(JsonNode::isObject))) {
                throw new BadInputException("needs a list as " + prefix + key + ", written as in a pod's manifest");
            }
        });
        object.path("env").forEach(PodPatch::requireVariable);
        object.path("volumes")
                .valueStream()
                .map(volume -> volume.path("name").asText())
                .filter(OWN_VOLUMES::contains)
                .findFirst()
                .ifPresent(name -> {
                    throw new BadInputException(
                            "has a volume " + name + ", which is the name of one of Paddock's own; rename it");
                });
        return object;
    }

    private static void requireTexts(JsonNode map, String key) {
        if (!map.isObject()) {
            throw new BadInputException("needs keys and values as " + key);
        }
        map.forEachEntry((name, value) -> {
            requireText(value, name);
            if (!METADATA_KEY.matcher(name).matches()
                    || (key.endsWith("labels")
                            && !LABEL_VALUE.matcher(value.asText()).matches())) {
                throw new BadInputException(
                        "has " + Fields.quote(name) + " among its " + key
                                + ", which Kubernetes would refuse. A name, and a label's value, has up to 63 letters, digits, dashes, underscores and dots");
            } else if (name.startsWith("paddock.dev/")) {
                throw new BadInputException("sets " + name + ", by which Paddock knows its own pods; remove it");
            }
        });
    }

    private static void requireVariable(JsonNode variable) {
        String name = variable.path("name").asText();
        variable.optional("value").ifPresent(value -> {
            requireText(value, name);
            if (CREDENTIAL_NAME.matcher(name).matches()
                    || CREDENTIAL_IN_URL.matcher(value.asText()).find()) {
                throw new BadInputException(
                        "gives " + name + " a credential, which must not be stored; use valueFrom with a secretKeyRef");
            }
        });
    }

    /** YAML has already turned 1.10 into 1.1 and 007 into 7, so only text is sure to be what was written. */
    private static void requireText(JsonNode value, String name) {
        if (!value.isTextual() && !value.isBoolean()) {
            throw new BadInputException("needs the value of " + name + " in double quotes");
        }
    }
}
