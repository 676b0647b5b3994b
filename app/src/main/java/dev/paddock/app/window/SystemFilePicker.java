package dev.paddock.app.window;

import dev.paddock.views.context.FilePicker;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** The desktop's own file dialogs. */
record SystemFilePicker(Window owner) implements FilePicker {
    @Override
    public Optional<Path> saveCsvAs(String suggestedName) {
        var chooser = new FileChooser();
        chooser.setTitle("Export as CSV");
        chooser.setInitialFileName(suggestedName);
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("CSV", "*.csv"));
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
    }

    @Override
    public Optional<Path> modelFolder() {
        var chooser = new DirectoryChooser();
        chooser.setTitle("Choose the model's folder");
        return Optional.ofNullable(chooser.showDialog(owner)).map(File::toPath);
    }
}
