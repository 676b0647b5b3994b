package dev.paddock.styles;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.text.Font;

/** The light and the dark look. */
public enum Theme {
    LIGHT,
    DARK;

    /** Roboto's digits are all one width, which JavaFX has no other way to ask for. */
    private static final List<String> FONTS =
            List.of("roboto/Roboto-Regular.ttf", "roboto/Roboto-Bold.ttf", "jetbrains_mono/JetBrainsMono-Regular.ttf");

    private static boolean fontsLoaded;

    /** Does ahead of time what the first scene would wait for. */
    public static void preload() {
        for (String font : fontsLoaded ? List.<String>of() : FONTS) {
            try (InputStream in = resource("/com/formdev/flatlaf/fonts/" + font).openStream()) {
                Font.loadFont(in, 0);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        fontsLoaded = true;
    }

    public static Image icon() {
        return new Image(resource("paddock.png").toExternalForm());
    }

    /** Gives a scene the fonts and the stylesheet that both themes share. */
    public static void prepare(Scene scene) {
        preload();
        scene.getStylesheets().add(resource("paddock.css").toExternalForm());
    }

    public void apply() {
        Application.setUserAgentStylesheet(
                (this == DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheetBSS());
    }

    public Theme opposite() {
        return this == DARK ? LIGHT : DARK;
    }

    private static URL resource(String name) {
        return requireNonNull(Theme.class.getResource(name), name);
    }
}
