package dev.paddock.views.submission;

import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.views.context.Badge;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The stages side by side, each with its state, its duration and its progress. Each opens its part of the log. */
final class StageStrip extends ScrollPane {
    /** Narrower than this, tiles would lose their words, so the strip scrolls. */
    private static final double MIN_TILE_WIDTH = 118;

    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    private final DetailViewModel model;
    private final ObservableValue<Instant> now;

    StageStrip(DetailViewModel model, ObservableValue<Instant> now) {
        this.model = model;
        this.now = now;
        setId("stages");
        HBox tiles = styled(new HBox(), "stage-strip");
        setContent(tiles);
        setFitToWidth(true);
        setVbarPolicy(ScrollBarPolicy.NEVER);
        setFocusTraversable(false);
        setMinHeight(USE_PREF_SIZE);
        Runnable mark = () -> tiles.getChildren()
                .forEach(tile ->
                        tile.pseudoClassStateChanged(CHOSEN, tile.getUserData().equals(model.log.stage.get())));
        model.single().map(SubmissionState::stages).orElse(List.of()).subscribe(all -> {
            tiles.getChildren().setAll(all.stream().map(this::tile).toList());
            mark.run();
        });
        model.log.stage.subscribe(mark);
    }

    private Node tile(StageRun stage) {
        Badge badge = Badge.of(stage.state());
        Label title = label(stage.title(), "stage-title");
        title.setGraphic(badge.icon().create());
        Progress progress = stage.progress();
        Label duration = label("", "muted");
        duration.setMinWidth(USE_PREF_SIZE);
        Function<Instant, String> took =
                time -> stage.duration(time).map(Units::duration).orElse("");
        if (stage.startedAt() != null && stage.finishedAt() == null) {
            duration.textProperty().bind(now.map(took));
        } else {
            duration.setText(took.apply(now.getValue()));
        }
        var bar = new ProgressBar(progress == null ? 0 : progress.fraction());
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.setVisible(progress != null);
        VBox tile = styled(
                new VBox(
                        title,
                        new HBox(
                                label(progress == null ? badge.word() : progress.describe(), "muted"),
                                spacer(),
                                duration),
                        bar),
                "stage");
        tile.setPrefWidth(0);
        tile.setMinWidth(MIN_TILE_WIDTH);
        Tooltip.install(tile, new Tooltip("Show the log of " + stage.name()));
        tile.setUserData(stage.name());
        tile.setFocusTraversable(true);
        tile.setAccessibleRole(AccessibleRole.BUTTON);
        tile.setOnMouseClicked(_ -> model.showLogOf(stage));
        tile.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.SPACE) {
                model.showLogOf(stage);
            }
        });
        tile.setAccessibleText(stage.name() + " " + badge.word());
        badge.tone().applyTo(tile);
        return growing(tile);
    }
}
