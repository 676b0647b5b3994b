package dev.paddock.views.submission;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Widgets;
import java.time.Instant;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The lower half of the screen. */
public final class DetailView extends StackPane {
    public DetailView(
            DetailViewModel model,
            ActionsViewModel actions,
            ExportsViewModel exports,
            AnnotationActions annotations,
            ObservableValue<Instant> now,
            Node latestNote,
            TabPane tabPane,
            Runnable compare) {
        HBox beside = styled(
                bar(
                        withId("note", keyed(KeyCode.N, button("Note", null, annotations::note, Styles.FLAT))),
                        withId("tags", keyed(KeyCode.G, button("Tags", null, annotations::tag, Styles.FLAT)))),
                "beside-tabs");
        beside.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setAlignment(beside, Pos.TOP_RIGHT);
        var one = new VBox(
                new StageStrip(model, now),
                ProblemBanner.create(model),
                withId("import-notes", Widgets.banner(Tone.WARNING, model.importNotes())),
                latestNote,
                growing(new StackPane(tabPane, beside)));
        Node several = Placeholder.message(
                Icon.MODEL,
                "Several submissions",
                label(
                        "The buttons act on each selected submission that allows it. Select one to see its stages and its log."),
                bar(
                        withId("compare", button("Compare them", Icon.COMPARE, compare)),
                        keyed(KeyCode.G, button("Tag them", null, annotations::tag))));
        var content = new VBox(
                ActionBar.create(model, actions, exports),
                growing(shownWhen(model.states().map(states -> states.size() == 1), one)),
                growing(shownWhen(model.states().map(states -> states.size() > 1), several)));
        Node none = Placeholder.message(
                Icon.MODEL,
                "Nothing selected",
                label("Select a submission to see its stages, its log and its stress results."));
        setAlignment(Pos.TOP_LEFT);
        setMinHeight(280);
        getChildren()
                .addAll(
                        shownWhen(model.states().map(states -> !states.isEmpty()), content),
                        shownWhen(model.states().map(List::isEmpty), Placeholder.of(model.live(), none)));
    }
}
