package dev.paddock.app.window;

import dev.paddock.views.context.FilePicker;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** The desktop's own file dialogs. */
record SystemFilePicker(Window owner) implements FilePicker {
    @Override
    public Optional<Path> saveAs(String suggestedName) {
        var chooser = new FileChooser();
        chooser.setTitle("Export");
        chooser.setInitialFileName(suggestedName);
        String extension = suggestedName.substring(suggestedName.lastIndexOf('.') + 1);
        chooser.getExtensionFilters()
                .add(new FileChooser.ExtensionFilter(extension.toUpperCase(Locale.ROOT), "*." + extension));
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
    }

    @Override
    public Optional<Path> folder(String title) {
        var chooser = new DirectoryChooser();
        chooser.setTitle(title);
        return Optional.ofNullable(chooser.showDialog(owner)).map(File::toPath);
    }

    @Override
    public List<Path> dataFiles(String title, boolean several) {
        var chooser = new FileChooser();
        chooser.setTitle(title);
        List<File> chosen = several
                ? chooser.showOpenMultipleDialog(owner)
                : Stream.ofNullable(chooser.showOpenDialog(owner)).toList();
        return chosen == null ? List.of() : chosen.stream().map(File::toPath).toList();
    }
}
