package dev.paddock.views.submission.submit;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.ChatFormatter;
import dev.paddock.model.prompt.ChatTemplate;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.sizing.SizeReport;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.sizing.Sizes;
import dev.paddock.services.source.ModelDescription;
import dev.paddock.services.submission.Submitter;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What the form learns from the model's own files: whether it will fit, and its chat template. */
final class InspectionViewModel {
    private static final String UNREAD = "Shown once the model has been read.";

    private final Live<ModelDescription> lookUp;
    private final ObjectProperty<@Nullable ModelDescription> model = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable SizeReport> report = new SimpleObjectProperty<>();
    private final ObservableValue<String> fit;

    private final StringProperty prompt = new SimpleStringProperty(UNREAD);
    private @Nullable List<String> looked;
    private @Nullable List<String> atLastTick;

    /**
     * @param draft null while the form has a mistake
     * @param ticks of the clock, for as long as the form is open
     */
    InspectionViewModel(
            ViewContext context,
            Sizes sizes,
            ObservableValue<Submitter.@Nullable Draft> draft,
            ObservableValue<Instant> ticks) {
        lookUp = new Live<>(context.tasks(), model::set);
        var sizing = new Live<SizeReport>(context.tasks(), report::set);
        Runnable size = () -> {
            Submitter.Draft now = draft.getValue();
            ModelDescription known = model.get();
            if (now == null || known == null) {
                report.set(null);
            }
            sizing.show(
                    now == null || known == null ? null : () -> sizes.report(known, now.spec(), now.target(), null));
        };
        Consumer<Submitter.Draft> look = asked -> {
            looked = source(asked);
            lookUp.show(() -> sizes.describe(asked.spec(), asked.target()));
        };
        draft.subscribe(now -> {
            if (now != null && !source(now).equals(looked)) {
                model.set(null);
                looked = null;
                lookUp.show(null);
                if (now.spec().fromFolder()) {
                    look.accept(now);
                }
            }
            size.run();
        });
        // The Hub is asked only for a name that has stood still for a tick, and not for every letter that is typed.
        ticks.subscribe((_, _) -> {
            Submitter.Draft now = draft.getValue();
            if (now != null && looked == null && source(now).equals(atLastTick)) {
                look.accept(now);
            }
            atLastTick = now == null ? null : source(now);
        });
        // A template is a stranger's program, which the JavaFX thread must not wait for.
        var rendering = new Live<String>(context.tasks(), prompt::set);
        model.subscribe((_, known) -> {
            size.run();
            rendering.show(() -> known == null ? UNREAD : example(known.chatTemplate(), context.clock()));
        });
        fit = Bindings.createStringBinding(
                () -> draft.getValue() == null
                        ? "Shown once every field is valid."
                        : Optional.ofNullable(report.get())
                                .map(known -> String.join("\n", known.lines()))
                                .or(() -> Stream.of(
                                                lookUp.error().get(),
                                                sizing.error().get())
                                        .filter(error -> !error.isEmpty())
                                        .findFirst())
                                .orElse("Reading the model's configuration…"),
                draft,
                report,
                lookUp.error(),
                sizing.error());
    }

    /** How many GPUs it needs, or why that is not known. */
    ObservableValue<String> fit() {
        return fit;
    }

    ObservableValue<Boolean> tooLarge() {
        return report.map(known -> !known.assumed() && !known.sizing().fits()).orElse(false);
    }

    /** Null until the model has been read, and if it has none. */
    ObservableValue<@Nullable ChatTemplate> template() {
        return model.map(ModelDescription::chatTemplate);
    }

    ObservableValue<Boolean> known() {
        return model.isNotNull();
    }

    /** The example conversation in the model's own format, or why it cannot be shown. */
    ObservableValue<String> prompt() {
        return prompt;
    }

    private static String example(@Nullable ChatTemplate template, InstantSource clock) {
        try {
            return template == null
                    ? "The model has no chat template. Choose a preset."
                    : new ChatFormatter(template, true, clock, () -> false).render(Conversation.EXAMPLE);
        } catch (BadInputException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private static List<String> source(Submitter.Draft draft) {
        Spec spec = draft.spec();
        return Stream.of(draft.target(), spec.modelRepo(), spec.revision(), spec.modelFile(), spec.runtime())
                .map(String::valueOf)
                .toList();
    }
}
