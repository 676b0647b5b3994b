package dev.paddock.views.context;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The system's file dialogs. Each is empty if the user backs out. */
public interface FilePicker {
    Optional<Path> saveAs(String suggestedName);

    Optional<Path> folder(String title);

    List<Path> dataFiles(String title, boolean several);
}
