package dev.paddock.views.evaluation;

import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.targets.Check;
import dev.paddock.services.evaluation.EvaluatorSetup;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.FormViewModel;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** One evaluator's form, and the findings of its test. */
final class EvaluatorViewModel {
    private final ViewContext context;
    private final EvaluatorSetup evaluators;
    private final Role role;
    private final FormViewModel<Evaluator> form;
    private final ObjectProperty<Map<String, String>> saved = new SimpleObjectProperty<>(Map.of());
    private final ReadOnlyObjectWrapper<List<Check>> findings = new ReadOnlyObjectWrapper<>(List.of());
    private final Live<List<Check>> test;

    EvaluatorViewModel(ViewContext context, EvaluatorSetup evaluators, Role role) {
        this.evaluators = evaluators;
        this.context = context;
        this.role = role;
        form = new FormViewModel<>(context, Evaluator.fields(role), values -> evaluators.read(role, values));
        form.load(Map.of());
        context.drafts().track("the " + role.title().toLowerCase(Locale.ROOT), form.changed());
        test = new Live<>(context.tasks(), findings::set);
        // Findings are about the values that were tried.
        form.result().subscribe((before, _) -> {
            if (before != null) {
                test.show(null);
                findings.set(List.of());
            }
        });
    }

    Role role() {
        return role;
    }

    FormViewModel<?> form() {
        return form;
    }

    ObservableValue<Boolean> isSet() {
        return saved.map(values -> !values.isEmpty());
    }

    ReadOnlyObjectProperty<List<Check>> findings() {
        return findings.getReadOnlyProperty();
    }

    Live<?> testing() {
        return test;
    }

    /** Tries the values as they are typed, saved or not. */
    void test() {
        findings.set(List.of());
        form.ifValid(evaluator -> test.show(() -> evaluators.test(evaluator)));
    }

    void save() {
        form.ifValid(evaluator -> context.attempt(
                () -> {
                    evaluators.save(evaluator);
                    return evaluators.values(role);
                },
                values -> {
                    show(values);
                    context.messages().tell(Tone.SUCCESS, role.title() + ": " + evaluator.describe());
                }));
    }

    void remove() {
        context.messages()
                .ask(Messages.Question.withReason(
                        "Remove the " + role.title().toLowerCase(Locale.ROOT) + "?",
                        List.of("Forgets its settings", "Keeps every score and battle"),
                        "Remove",
                        true,
                        reason -> context.perform(() -> evaluators.remove(role, reason), () -> show(Map.of()))));
    }

    /** Follows a change from elsewhere, unless that would lose what has been typed. */
    void accept(Map<String, String> values) {
        if (!values.equals(saved.get()) && !form.changed().getValue()) {
            show(values);
        }
    }

    private void show(Map<String, String> values) {
        saved.set(values);
        form.load(values);
    }
}
