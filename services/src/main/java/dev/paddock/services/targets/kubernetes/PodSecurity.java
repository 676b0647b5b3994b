package dev.paddock.services.targets.kubernetes;

import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.runtime.ClusterRuntime;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.PodSecurityContextBuilder;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Who containers run as. What Pod Security's {@code restricted} asks for is set on each container and not on the pod,
 * where Knative allows it only behind a flag.
 */
record PodSecurity(ClusterSettings settings) {
    /** The user of installer/worker/Containerfile. */
    private static final long WORKER = 10_001;

    /** vLLM's image starts as root, and has this user in group 0 for those who ask. llama-server runs as anyone. */
    private static final long SERVER = 2000;

    SecurityContext ofWorker() {
        return restricted(WORKER);
    }

    /** Adds it to a container of one of the runtime's images. */
    ContainerBuilder apply(ContainerBuilder container, ClusterRuntime runtime) {
        String user = settings.text(TargetField.RUN_AS);
        if (user.equals("image") || (user.equals("auto") && runtime.hasUnknownImage())) {
            return container
                    .withNewSecurityContext()
                    .withAllowPrivilegeEscalation(false)
                    .endSecurityContext();
        }
        // A user whom the image does not know has no home for caches, and no name for Torch to look up.
        return container
                .withSecurityContext(restricted(user.matches("\\d+") ? Long.parseLong(user) : SERVER))
                .addToEnv(Manifests.variable("HOME", "/tmp"), Manifests.variable("USER", "paddock"));
    }

    /** A new volume belongs to root until a group is named. */
    @Nullable
    PodSecurityContext forVolume() {
        return clusterChooses()
                ? null
                : new PodSecurityContextBuilder().withFsGroup(WORKER).build();
    }

    private SecurityContext restricted(long user) {
        return new SecurityContextBuilder()
                .withAllowPrivilegeEscalation(false)
                .withRunAsNonRoot(true)
                .withRunAsUser(clusterChooses() ? null : user)
                .withRunAsGroup(clusterChooses() ? null : 0L)
                .withNewCapabilities()
                .withDrop("ALL")
                .endCapabilities()
                .withNewSeccompProfile()
                .withType("RuntimeDefault")
                .endSeccompProfile()
                .build();
    }

    private boolean clusterChooses() {
        return settings.is(TargetField.RUN_AS, "cluster");
    }
}
