package dev.paddock.views.policy;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.policy.Finding;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.policy.DeploymentManager;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.FormViewModel;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The chosen target's policy, with a preview of the rules as they are typed. */
final class PolicyViewModel {
    private final ViewContext context;
    private final DeploymentManager manager;
    /** It stays behind the header's while the user keeps editing. */
    private final ObjectProperty<@Nullable String> target = new SimpleObjectProperty<>();

    private final FormViewModel<Policy> form;
    private final ObservableValue<@Nullable Policy> typed;
    private final ObjectProperty<Policy> saved = new SimpleObjectProperty<>(Policy.OFF);
    private final ReadOnlyObjectWrapper<List<Finding>> findings = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyStringWrapper warning = new ReadOnlyStringWrapper("");
    private final Live<Preview> preview;

    private record Preview(List<Finding> findings, String warning) {}

    PolicyViewModel(
            ViewContext context,
            DeploymentManager manager,
            ObservableValue<@Nullable String> wanted,
            ObservableValue<Boolean> showing) {
        this.manager = manager;
        this.context = context;

        form = new FormViewModel<>(context, Policy.FIELDS, values -> Policy.read(false, values));
        typed = form.result();
        preview = new Live<>(context.tasks(), read -> {
            findings.set(read.findings());
            warning.set(read.warning());
        });
        var stored = new Live<Policy>(context.tasks(), policy -> {
            // Follows a change from elsewhere, unless that would lose what has been typed.
            if (form.changed().getValue()) {
                saved.set(policy);
            } else if (!policy.equals(saved.get())) {
                show(policy);
            }
        });
        target.subscribe(name -> {
            show(Policy.OFF);
            stored.show(name == null ? null : () -> manager.policy(name));
            showPreview();
        });
        wanted.subscribe(name -> context.messages()
                .beforeDiscarding(
                        unsaved().stream()
                                .filter(_ -> !Objects.equals(name, target.get()))
                                .toList(),
                        () -> target.set(name)));
        context.drafts().track(this::unsaved);
        typed.subscribe((_, _) -> showPreview());
        stored.followWhile(showing, context.changes(), Topic.POLICIES);
        preview.followWhile(showing, context.changes(), Topic.POLICIES, Topic.STATE, Topic.RATINGS, Topic.EVALUATORS);
        // Time alone can bring a model under a rule.
        context.everyWhile(showing, DeploymentManager.INTERVAL, preview::refresh);
    }

    ObservableValue<String> title() {
        return target.map(name -> "Policy for " + name).orElse("");
    }

    FormViewModel<?> form() {
        return form;
    }

    ObservableValue<Boolean> enabled() {
        return saved.map(Policy::enabled);
    }

    ReadOnlyObjectProperty<List<Finding>> findings() {
        return findings.getReadOnlyProperty();
    }

    /** Empty unless a rule cannot work as the user may think. */
    ReadOnlyStringProperty warning() {
        return warning.getReadOnlyProperty();
    }

    /** Why there are no findings. */
    ObservableValue<String> emptyReason() {
        return typed.map(policy -> policy.hasRule()
                        ? "No model on this target falls under these rules."
                        : "Give at least one rule. Nothing happens until you switch the policy on.")
                .orElse("Correct the rules to see what they would do.");
    }

    Live<?> live() {
        return preview;
    }

    void save() {
        form.ifValid(policy -> confirm(policy.switched(saved.get().enabled())));
    }

    /** Saves the rules as they are typed. */
    void switchOn() {
        form.ifValid(policy -> confirm(policy.switched(true)));
    }

    /** Works whatever has been typed. */
    void switchOff() {
        String name = requireNonNull(target.getValue());
        context.perform(() -> manager.save(name, manager.policy(name).switched(false)), () -> {});
    }

    /** Asks first if the policy would remove something at once. */
    private void confirm(Policy policy) {
        String name = requireNonNull(target.getValue());
        Runnable save = () -> context.perform(() -> manager.save(name, policy), () -> {
            if (name.equals(target.getValue())) {
                show(policy);
            }
        });
        context.attempt(
                () -> manager.preview(name, policy).stream()
                        .filter(Finding::due)
                        .map(Finding::describe)
                        .toList(),
                due -> {
                    if (policy.enabled() && !due.isEmpty()) {
                        context.messages()
                                .ask(new Messages.Question(
                                        "Let the deployment manager do this on " + name + "?",
                                        due,
                                        "Go ahead",
                                        "Go back",
                                        save));
                    } else {
                        save.run();
                    }
                });
    }

    private void show(Policy policy) {
        saved.set(policy);
        form.load(DeploymentManager.values(policy));
    }

    private void showPreview() {
        String name = target.getValue();
        Policy policy = typed.getValue();
        findings.set(List.of());
        warning.set("");
        preview.show(
                name == null || policy == null || !policy.hasRule()
                        ? null
                        : () -> new Preview(
                                manager.preview(name, policy),
                                manager.warning(name, policy).orElse("")));
    }

    private Optional<String> unsaved() {
        return Optional.of("the policy of " + target.get())
                .filter(_ -> form.changed().getValue());
    }
}
