package dev.paddock.views.form;

import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;

/** A few fields, and one thing that is done with them. */
public final class FormDialogViewModel {
    /** @param verb the button's text */
    public record Words(String title, String explanation, String verb) {}

    final Words words;
    public final FormViewModel<?> form;
    private final ViewContext context;
    private final Function<Map<String, String>, Runnable> work;
    private final Runnable close;
    private final ReadOnlyStringWrapper refusal = new ReadOnlyStringWrapper("");
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();

    /** @param work runs in the background, and returns what is then to be done on the JavaFX thread */
    public FormDialogViewModel(
            ViewContext context,
            Words words,
            FormViewModel<?> form,
            Function<Map<String, String>, Runnable> work,
            Runnable close) {
        this.context = context;
        this.words = words;
        this.form = form;
        this.work = work;
        this.close = close;
    }

    /** It stays open, with what was typed, if the work is refused. */
    public void apply() {
        form.ifValid(_ -> {
            if (!busy.get()) {
                busy.set(true);
                Map<String, String> values = form.values();
                var _ = context.tasks()
                        .run(
                                () -> work.apply(values),
                                then -> {
                                    close.run();
                                    then.run();
                                },
                                message -> {
                                    busy.set(false);
                                    refusal.set(message);
                                });
            }
        });
    }

    public ObservableValue<String> refusal() {
        return refusal.getReadOnlyProperty();
    }

    ObservableValue<Boolean> idle() {
        return busy.not();
    }

    /** Asks first if anything has been typed. */
    public void cancel() {
        context.messages().beforeDiscarding(form.changed().getValue() ? List.of("this form") : List.of(), close);
    }
}
