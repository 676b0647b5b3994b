package dev.paddock.views.submission;

import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.text.Units;
import dev.paddock.views.context.Badge;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The stages side by side, each with its state, its duration and its progress. */
final class StageStrip extends ScrollPane {
    /** Narrower than this, tiles would lose their words, so the strip scrolls. */
    private static final double MIN_TILE_WIDTH = 118;

    private final ObservableValue<Instant> now;

    StageStrip(ObservableValue<List<StageRun>> stages, ObservableValue<Instant> now) {
        this.now = now;
        setId("stages");
        HBox tiles = styled(new HBox(), "stage-strip");
        setContent(tiles);
        setFitToWidth(true);
        setVbarPolicy(ScrollBarPolicy.NEVER);
        setFocusTraversable(false);
        setMinHeight(USE_PREF_SIZE);
        stages.subscribe(
                all -> tiles.getChildren().setAll(all.stream().map(this::tile).toList()));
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
        Tooltip.install(tile, new Tooltip(stage.name()));
        tile.setAccessibleText(stage.name() + " " + badge.word());
        badge.tone().applyTo(tile);
        return growing(tile);
    }
}
