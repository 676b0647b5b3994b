package dev.paddock.views.context;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;

/** The forms in Settings that keep what is typed until it is saved, so that closing the window can ask about them. */
public final class Drafts {
    private final List<Supplier<Optional<String>>> unsaved = new ArrayList<>();

    /** @param title gives what the form is about while it has changes */
    public void track(Supplier<Optional<String>> title) {
        unsaved.add(title);
    }

    public void track(String title, ObservableValue<Boolean> changed) {
        track(() -> Optional.of(title).filter(_ -> changed.getValue()));
    }

    public List<String> unsaved() {
        return unsaved.stream().flatMap(title -> title.get().stream()).toList();
    }
}
