package dev.paddock.views.form;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.Rule;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The one small form that may be open. */
public final class Dialogs {
    public static final FormField REASON = FormField.of("reason", "Reason", Rule.TEXT, "For the history.");

    private final ViewContext context;
    private final ReadOnlyObjectWrapper<@Nullable FormDialogViewModel> current = new ReadOnlyObjectWrapper<>();

    public Dialogs(ViewContext context) {
        this.context = context;
    }

    public ObservableValue<@Nullable FormDialogViewModel> current() {
        return current.getReadOnlyProperty();
    }

    /**
     * @param check throws {@link InvalidFieldsException} with every mistake
     * @param work runs in the background, and returns what is then to be done on the JavaFX thread
     */
    public void open(
            FormDialogViewModel.Words words,
            List<FormField> fields,
            Map<String, String> values,
            Function<Map<String, String>, Object> check,
            Function<Map<String, String>, Runnable> work) {
        var form = new FormViewModel<>(context, fields, check);
        form.load(values);
        current.set(new FormDialogViewModel(context, words, form, work, () -> current.set(null)));
    }
}
