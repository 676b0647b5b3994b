package dev.paddock.views.evaluation;

import dev.paddock.model.evaluation.Role;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.evaluation.EvaluatorSetup;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The three evaluators, and which conversations they are given. */
final class EvaluatorsViewModel {
    private record Saved(Map<Role, Map<String, String>> values, String conversations, String first) {}

    private final ViewContext context;
    private final EvaluatorSetup evaluatorSetup;
    private final List<EvaluatorViewModel> evaluators;
    private final ReadOnlyStringWrapper conversations = new ReadOnlyStringWrapper("");

    private final ReadOnlyStringWrapper first = new ReadOnlyStringWrapper("");

    EvaluatorsViewModel(ViewContext context, EvaluatorSetup evaluatorSetup, ObservableValue<Boolean> showing) {
        this.evaluatorSetup = evaluatorSetup;
        this.context = context;
        evaluators = Stream.of(Role.values())
                .map(role -> new EvaluatorViewModel(context, evaluatorSetup, role))
                .toList();
        var live = new Live<Saved>(context.tasks(), this::accept);
        live.show(() -> new Saved(
                Stream.of(Role.values()).collect(Collectors.toMap(role -> role, evaluatorSetup::values)),
                evaluatorSetup.conversations(),
                evaluatorSetup.firstConversations(1).getFirst().transcript()));
        live.followWhile(showing, context.changes(), Topic.EVALUATORS);
    }

    List<EvaluatorViewModel> evaluators() {
        return evaluators;
    }

    ReadOnlyStringProperty conversations() {
        return conversations.getReadOnlyProperty();
    }

    /** The first conversation, as it was understood. */
    ReadOnlyStringProperty firstConversation() {
        return first.getReadOnlyProperty();
    }

    void importConversations() {
        context.files().dataFiles("Choose a file of conversations", false).forEach(this::use);
    }

    void useBuiltInConversations() {
        use(null);
    }

    private void use(@Nullable Path file) {
        context.attempt(
                () -> evaluatorSetup.useConversations(file),
                outcome -> context.messages().tell(Tone.SUCCESS, outcome));
    }

    private void accept(Saved saved) {
        conversations.set("Battles and safety scores use " + saved.conversations() + ".");
        first.set(saved.first());
        evaluators.forEach(evaluator -> evaluator.accept(saved.values().getOrDefault(evaluator.role(), Map.of())));
    }
}
