package dev.paddock.views.monitoring;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.monitoring.DeploymentStatus;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.monitoring.Fleet;
import dev.paddock.services.monitoring.ReplicaRestarts;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.submission.ActionsViewModel;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** What can be done to an owned deployment from the Serving screen or an alert. Each reads its state afresh. */
public final class DeploymentActions {
    private final ViewContext context;
    private final Fleet fleet;
    private final ReplicaRestarts restarts;
    private final ObjectProperty<List<SubmissionState>> subject = new SimpleObjectProperty<>(List.of());
    private final ActionsViewModel actions;

    /** @param actions makes the usual actions for these submissions */
    public DeploymentActions(
            ViewContext context,
            Fleet fleet,
            ReplicaRestarts restarts,
            Function<ObservableValue<List<SubmissionState>>, ActionsViewModel> actions) {
        this.context = context;
        this.fleet = fleet;
        this.restarts = restarts;
        this.actions = actions.apply(subject);
    }

    /** Stopping a server means stopping all that share it, and one of them is enough to restart it. */
    void perform(DeploymentKey key, Action action) {
        withUsers(key, action.stops(), state -> {
            if (action.on(state) instanceof Action.Refused refused) {
                context.messages().tell(Tone.WARNING, refused.problem().toString());
            } else {
                actions.perform(action);
            }
        });
    }

    void scale(DeploymentKey key) {
        withUsers(key, false, _ -> {
            if (actions.canScale().getValue()) {
                actions.scale();
            } else {
                context.messages()
                        .tell(
                                Tone.WARNING,
                                key.name()
                                        + " cannot be scaled now. It must be serving on a cluster that is not read-only.");
            }
        });
    }

    void restartStalled(DeploymentKey key) {
        context.attempt(
                () -> fleet.summary(key),
                summary -> summary.fresh().stream()
                        .flatMap(status -> status.replicas().stream())
                        .filter(replica -> replica.stalledSeconds() > 0)
                        .max(Comparator.comparingLong(DeploymentStatus.ReplicaStatus::stalledSeconds))
                        .ifPresentOrElse(
                                replica -> restart(key, replica.replica().name()),
                                () -> context.messages()
                                        .tell(Tone.NEUTRAL, "No replica of " + key.name() + " is stalled now.")));
    }

    void restart(DeploymentKey key, String replica) {
        context.messages()
                .ask(Messages.Question.withReason(
                        "Restart a replica of " + key.name() + " on " + key.target() + "?",
                        List.of(
                                "Deletes the pod " + replica + ", and with it the requests that it has",
                                "The cluster starts another, which fetches and loads the weights"),
                        "Restart",
                        true,
                        reason -> context.perform(
                                () -> restarts.restart(key, replica, reason),
                                () -> context.messages().tell(Tone.NEUTRAL, replica + " is being replaced."))));
    }

    private void withUsers(DeploymentKey key, boolean all, Consumer<SubmissionState> then) {
        context.attempt(
                () -> all
                        ? fleet.users(key)
                        : List.of(requireNonNull(fleet.summary(key).owner())),
                states -> {
                    subject.set(states);
                    then.accept(states.getFirst());
                });
    }
}
