package dev.paddock.services.targets.setup;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Store;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.kubernetes.client.Kubeconfig;
import dev.paddock.services.targets.kubernetes.client.PodPatch;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns what people type about a cluster into its settings, with the help of their kubeconfig and without the network.
 *
 * @param ownKubeconfig the workspace's own, which takes the place of any other
 */
public record TargetForms(
        Store store,
        Map<String, String> environment,
        @Nullable Kubeconfig ownKubeconfig) {

    /** The contexts in a kubeconfig, or, for empty text, in those that kubectl would read. */
    public List<String> contexts(String kubeconfig) {
        return files(kubeconfig).contexts();
    }

    /** A name and settings for a watch-only target on the context that kubectl would use; none if there is no context. */
    public Map<String, String> suggestWatch() {
        Kubeconfig kubeconfig = files("");
        return kubeconfig
                .currentContext()
                .or(() -> kubeconfig.contexts().stream().findFirst())
                .map(context -> Map.of(
                        ClusterSettings.NAME,
                        context.toLowerCase(Locale.ROOT)
                                .replaceFirst(".*[/@]", "")
                                .replaceAll("[^a-z0-9]+", "-")
                                .replaceFirst("^-*(.{0,40}).*", "$1"),
                        TargetField.CONTEXT.key(),
                        context,
                        TargetField.NAMESPACE.key(),
                        kubeconfig.namespaceOf(context).orElse("default")))
                .orElse(Map.of());
    }

    /**
     * The kubeconfig is pinned to the files that it needs, because a window that is opened from
     * the desktop does not have the shell's KUBECONFIG.
     *
     * @throws InvalidFieldsException with every mistake
     */
    public ClusterSettings read(String name, Map<String, String> values) {
        String context = values.getOrDefault(TargetField.CONTEXT.key(), "").strip();
        Kubeconfig kubeconfig =
                files(values.getOrDefault(TargetField.KUBECONFIG.key(), "")).narrowedTo(context);
        var pinned = new HashMap<>(values);
        // A teammate who has no kubeconfig setting goes on using the file that is pinned.
        pinned.put(
                TargetField.KUBECONFIG.key(),
                store.read(tx -> new TargetTable(tx).find(name))
                        .filter(_ -> ownKubeconfig != null)
                        .map(saved -> saved.text(TargetField.KUBECONFIG))
                        .orElse(kubeconfig.toString()));
        return ClusterSettings.read(name, pinned, (settings, fields) -> {
            if (name.equals(TargetId.LOCAL)) {
                fields.reject(ClusterSettings.NAME, "is taken by this computer; choose another");
            }
            if (name.equals(TargetId.IMPORTED.name())) {
                fields.reject(ClusterSettings.NAME, "is what imported pages show as their target; choose another");
            }
            if (!context.isEmpty()) {
                kubeconfig
                        .obstacle(context)
                        .ifPresent(why -> fields.reject(
                                (kubeconfig.contexts().isEmpty() ? TargetField.KUBECONFIG : TargetField.CONTEXT).key(),
                                why));
            }
            try {
                PodPatch.parse(settings.text(TargetField.POD_PATCH));
            } catch (BadInputException e) {
                fields.reject(
                        TargetField.POD_PATCH.key(),
                        String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
            }
            settings.values().forEach((key, value) -> {
                if (store.secrets().appearIn(value)) {
                    fields.reject(key, "holds a token, which must not be stored; put it in a Secret");
                }
            });
        });
    }

    Kubeconfig files(String listed) {
        if (ownKubeconfig != null) {
            return ownKubeconfig;
        }
        return listed.isBlank() ? Kubeconfig.defaults(environment) : Kubeconfig.of(listed, Path.of(""));
    }
}
