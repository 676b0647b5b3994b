package dev.paddock.views.monitoring;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.alerts.AlertRule;
import dev.paddock.model.monitoring.alerts.AlertScope;
import dev.paddock.model.monitoring.alerts.AlertSettings;
import dev.paddock.model.monitoring.alerts.Silence;
import dev.paddock.model.problem.Remedy;
import dev.paddock.model.submission.Action;
import dev.paddock.services.monitoring.alerts.Alerts;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.form.FormDialogViewModel;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a person can do about an alert, from whichever screen shows it. */
public record AlertResponses(
        ViewContext context,
        Alerts alerts,
        Dialogs dialogs,
        DeploymentActions deployments,
        ServingNavigation navigation) {
    private static final String REASON = "reason";
    private static final FormField NOTE =
            FormField.of(REASON, "Note", Rule.TEXT, "What you are doing about it, for the others.");
    private static final List<FormField> SILENCE = List.of(
            FormField.of(REASON, "Reason", Rule.TEXT, "So that others know why it is silent.")
                    .mandatory(),
            FormField.choice(
                    "for",
                    "For",
                    List.of("1h", "15m", "4h", "12h", "1d", "7d", "30d"),
                    "It is announced then, if it still fires."));

    /** Leads to the evidence. */
    public void open(Alert alert) {
        alert.scope()
                .deployment()
                .ifPresentOrElse(
                        key -> navigation.openDeployment(key, ServingNavigation.DeploymentPage.METRICS, alert.since()),
                        () -> remedy(alert));
    }

    /** Leads to the lines around its beginning. */
    public void openLog(Alert alert) {
        alert.scope()
                .deployment()
                .ifPresentOrElse(
                        key -> navigation.openDeployment(key, ServingNavigation.DeploymentPage.LOGS, alert.since()),
                        () -> remedy(alert));
    }

    public void remedy(Alert alert) {
        DeploymentKey key = alert.scope().deployment().orElse(null);
        if (key == null) {
            if (alert.remedy() == Remedy.SEE_ENGINES) {
                navigation.openEngines();
            } else {
                navigation.openTarget(alert.scope().target());
            }
            return;
        }
        switch (alert.remedy()) {
            case REACTIVATE -> deployments.perform(key, Action.REACTIVATE);
            case DEACTIVATE -> deployments.perform(key, Action.DEACTIVATE);
            case SCALE -> deployments.scale(key);
            case RESTART -> deployments.restartStalled(key);
            case SEE_LOG -> openLog(alert);
            case SEE_REPLICAS ->
                navigation.openDeployment(key, ServingNavigation.DeploymentPage.REPLICAS, alert.since());
            default -> open(alert);
        }
    }

    public void acknowledge(Alert alert) {
        dialogs.open(
                new FormDialogViewModel.Words(
                        "Acknowledge " + alert.headline(),
                        "Others then see that you are on it. It stays open until its condition ends.",
                        "Acknowledge"),
                List.of(NOTE),
                Map.of(),
                values -> values,
                values -> {
                    alerts.acknowledge(alert.id(), values.getOrDefault(REASON, ""));
                    return () -> {};
                });
    }

    public void silence(Alert alert) {
        silence(alert.scope(), alert.rule());
    }

    /** @param rule null for every rule */
    void silence(AlertScope scope, @Nullable AlertRule rule) {
        dialogs.open(
                new FormDialogViewModel.Words(
                        "Silence " + scope + (rule == null ? "" : ": " + rule.title()),
                        "Its alerts are still recorded, but reach neither the overview, the desktop nor the webhook.",
                        "Silence"),
                SILENCE,
                Map.of(),
                values -> {
                    var fields = new FormValues(SILENCE, values);
                    fields.finish("The silence");
                    return fields;
                },
                values -> {
                    Silence silence = alerts.silence(
                            scope,
                            rule,
                            TimeRange.duration(values.getOrDefault("for", "")),
                            values.getOrDefault(REASON, ""));
                    return () -> context.messages().tell(Tone.NEUTRAL, silence.describe(context.zone()));
                });
    }

    void unsilence(Silence silence) {
        context.perform(() -> alerts.unsilence(silence), () -> {});
    }

    void editRules(AlertScope scope) {
        context.attempt(
                () -> alerts.settings(scope),
                saved -> dialogs.open(
                        new FormDialogViewModel.Words(
                                "Alert rules of " + scope,
                                scope.path().isEmpty()
                                        ? "They hold for every deployment there that has none of its own. Every rule is on by default."
                                        : "What is left empty or at inherit is as for " + scope.target() + ".",
                                "Save"),
                        AlertSettings.fieldsOf(scope),
                        saved,
                        AlertSettings::read,
                        values -> {
                            alerts.configure(scope, values);
                            return () -> {};
                        }));
    }
}
