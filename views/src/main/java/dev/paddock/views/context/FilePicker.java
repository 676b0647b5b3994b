package dev.paddock.views.context;

import java.nio.file.Path;
import java.util.Optional;

/** The system's file dialogs. Both are empty if the user backs out. */
public interface FilePicker {
    Optional<Path> saveCsvAs(String suggestedName);

    Optional<Path> modelFolder();
}
