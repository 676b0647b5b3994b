package dev.paddock.app.window;

import dev.paddock.views.context.Remembered;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** Puts the window where it last was, as far as the screens of today allow. */
final class Placement {
    private static final double MIN_WIDTH = 1120;
    private static final double MIN_HEIGHT = 640;

    private Placement() {}

    static Scene restore(Stage stage, Parent content, Remembered remembered) {
        double x = remembered.number("window.x", Double.NaN);
        double y = remembered.number("window.y", Double.NaN);
        Optional<Rectangle2D> same = Screen.getScreens().stream()
                .map(Screen::getVisualBounds)
                .filter(bounds -> bounds.contains(x + 50, y + 10))
                .findFirst();
        Rectangle2D screen = same.orElse(Screen.getPrimary().getVisualBounds());
        var scene = new Scene(
                content,
                Math.min(remembered.number("window.width", 1280), screen.getWidth()),
                Math.min(remembered.number("window.height", 720), screen.getHeight()));
        stage.setScene(scene);
        // Left to centre itself, the window now and then opened with its title bar off the screen.
        stage.setX(same.isPresent() ? x : screen.getMinX() + (screen.getWidth() - scene.getWidth()) / 2);
        stage.setY(same.isPresent() ? y : screen.getMinY() + (screen.getHeight() - scene.getHeight()) / 3);
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
        stage.setMaximized(Boolean.parseBoolean(
                remembered.text("window.maximized", "false").get()));
        stage.maximizedProperty().subscribe((_, maximized) -> remembered.set("window.maximized", maximized));
        Map.of(
                        "window.x",
                        stage.xProperty(),
                        "window.y",
                        stage.yProperty(),
                        "window.width",
                        scene.widthProperty(),
                        "window.height",
                        scene.heightProperty())
                .forEach((key, figure) -> figure.subscribe((_, value) -> {
                    if (!stage.isMaximized() && !stage.isIconified()) {
                        remembered.set(key, value);
                    }
                }));
        return scene;
    }
}
