package dev.paddock.views.submission;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** One row. It is updated in place, so that a live change does not disturb the selection or the scroll position. */
public final class SubmissionRow {
    private final ReadOnlyObjectWrapper<SubmissionState> state;

    SubmissionRow(SubmissionState state) {
        this.state = new ReadOnlyObjectWrapper<>(state);
    }

    public SubmissionId id() {
        return state.get().id();
    }

    public ReadOnlyObjectProperty<SubmissionState> state() {
        return state.getReadOnlyProperty();
    }

    void update(SubmissionState newer) {
        state.set(newer);
    }
}
