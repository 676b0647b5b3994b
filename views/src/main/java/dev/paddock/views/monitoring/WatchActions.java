package dev.paddock.views.monitoring;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.monitoring.Watch;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.monitoring.Fleet;
import dev.paddock.services.monitoring.Watches;
import dev.paddock.services.targets.setup.TargetSetup;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.form.FormDialogViewModel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Starting and ending the watch of servers that Paddock did not create. */
public record WatchActions(
        ViewContext context,
        Watches watches,
        TargetSetup targets,
        Fleet fleet,
        Dialogs dialogs,
        ServingNavigation navigation) {
    private static final List<FormField> NAMESPACE = Stream.concat(
                    Stream.of(FormField.of(ClusterSettings.NAME, "Name", Rule.TEXT, "What Paddock calls this target.")
                            .mandatory()),
                    Stream.of(
                                    TargetField.CONTEXT,
                                    TargetField.NAMESPACE,
                                    TargetField.KUBECONFIG,
                                    TargetField.PROMETHEUS)
                            .map(TargetField::formField))
            .toList();

    public void watchUrl() {
        dialogs.open(
                new FormDialogViewModel.Words(
                        "Watch a server",
                        "Paddock reads its metrics and its health route, and never changes it.",
                        "Watch"),
                Watch.FIELDS,
                Map.of(),
                Watch::read,
                typed -> {
                    var values = new HashMap<>(typed);
                    values.computeIfPresent(
                            "ca_file",
                            (_, file) -> file.isBlank()
                                    ? ""
                                    : Path.of(SafeFiles.expandHome(file))
                                            .toAbsolutePath()
                                            .toString());
                    DeploymentKey key = watches.add(values, null);
                    return () -> navigation.openDeployment(key, ServingNavigation.DeploymentPage.METRICS, null);
                });
    }

    /** It opens with kubectl's own context and namespace. */
    public void watchNamespace() {
        context.attempt(
                targets.forms()::suggestWatch,
                suggested -> dialogs.open(
                        new FormDialogViewModel.Words(
                                "Watch a namespace",
                                "Paddock finds its InferenceServices and the Deployments that hold GPUs. It only reads them.",
                                "Watch"),
                        NAMESPACE,
                        suggested,
                        this::read,
                        values -> {
                            ClusterSettings settings = read(values);
                            targets.add(settings);
                            return () -> {
                                navigation.openServing();
                                context.attempt(
                                        () -> fleet.refresh(settings.name()),
                                        problems -> problems.forEach(
                                                problem -> context.messages().error(problem.toString())));
                            };
                        }));
    }

    void remove(DeploymentKey key) {
        context.messages()
                .ask(Messages.Question.withReason(
                        "Stop watching " + key.name() + "?",
                        List.of("Resolves its alerts", "Keeps its metrics, and touches nothing on the server"),
                        "Stop watching",
                        true,
                        reason -> context.perform(() -> watches.remove(key, reason), () -> {})));
    }

    void setProbe(DeploymentKey key, boolean on) {
        context.perform(() -> watches.setProbe(key, on), () -> {});
    }

    private ClusterSettings read(Map<String, String> values) {
        var settings = new HashMap<>(values);
        return targets.forms()
                .read(requireNonNull(settings.remove(ClusterSettings.NAME)).strip(), settings);
    }
}
