package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.Optional;
import java.util.regex.Pattern;

/** Whether the namespace would admit a pod, by the cluster's own dry run. */
record Admission(ClusterConnection connection) {
    static final Permission PERMISSION = new Permission("create", "", "pods", null);

    /** The cluster's own rules. A company's policy may refuse a pod with no owner, and admit the real one. */
    private static final Pattern BUILT_IN = Pattern.compile(
            "violates PodSecurity|usage per (Container|Pod)|limit to request ratio|looking up service account|RuntimeClass|PriorityClass|is invalid|strict decoding error");

    /** Empty also if that may not be asked, or only the quota is full for now. */
    Optional<Concern> of(PodTemplateSpec pod, String role) {
        if (!connection.grants(PERMISSION)) {
            return Optional.empty();
        }
        return connection
                .namespace()
                .refusalOf(pod)
                .filter(why -> !why.contains("exceeded quota"))
                .map(why -> new Concern(
                        "The namespace refuses the " + role + "'s pod: " + why,
                        advice(why, connection.settings()),
                        BUILT_IN.matcher(why).find()));
    }

    static String advice(String refusal, ClusterSettings settings) {
        if (refusal.contains("PodSecurity")) {
            return "Set " + settings.describe(TargetField.RUN_AS)
                    + " to auto, or for MKML to a user id that its images allow; and check pod_patch.";
        }
        if (refusal.contains("usage per") || refusal.contains("ratio")) {
            return NodeFit.RESOURCES.stream()
                            .filter(refusal::contains)
                            .findFirst()
                            .map(resource -> NodeFit.advice(resource, settings) + ", or have")
                            .orElse("Have")
                    + " the namespace's LimitRange raised.";
        }
        return "Mend that in the namespace, or in service_account or " + settings.describe(TargetField.POD_PATCH) + ".";
    }
}
