package dev.paddock.views.deployment;

import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.submission.Actions;
import dev.paddock.views.context.ViewContext;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The number of replicas that a user is choosing for one submission. */
public final class ScaleViewModel {
    private final ViewContext context;
    private final Actions actions;
    private final Submission submission;
    private final Runnable onClose;
    private final StringProperty replicas;
    private final ReadOnlyStringWrapper error = new ReadOnlyStringWrapper("");

    public ScaleViewModel(ViewContext context, Actions actions, Submission submission, Runnable onClose) {
        this.actions = actions;
        this.context = context;
        this.submission = submission;
        this.onClose = onClose;
        replicas = new SimpleStringProperty(String.valueOf(submission.replicas()));
        replicas.subscribe((_, _) -> error.set(""));
    }

    public String title() {
        return "Scale " + submission.id() + " on " + submission.target();
    }

    public String explanation() {
        return "It has " + Units.count(submission.replicas(), "replica")
                + " now. Each one downloads the weights and holds GPUs of its own."
                + (submission.sharesWith().isEmpty()
                        ? ""
                        : " The same replicas serve " + Sentences.list(submission.sharesWith()) + ".");
    }

    public StringProperty replicas() {
        return replicas;
    }

    /** Why the last number was refused; empty if it was not. */
    public ReadOnlyStringProperty error() {
        return error.getReadOnlyProperty();
    }

    public void apply() {
        String text = replicas.get().strip();
        if (!text.matches("\\d{1,9}")) {
            error.set("Give a whole number.");
            return;
        }
        var _ = context.tasks()
                .run(
                        () -> {
                            actions.scale(submission.id(), Integer.parseInt(text));
                            return true;
                        },
                        _ -> onClose.run(),
                        error::set);
    }

    public void cancel() {
        onClose.run();
    }
}
