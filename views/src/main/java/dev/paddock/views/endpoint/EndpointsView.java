package dev.paddock.views.endpoint;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.toggleSwitch;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.model.endpoint.EndpointSummary;
import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Fillable;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Splits;
import dev.paddock.views.widgets.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The endpoints above, and the chosen one below. */
public final class EndpointsView extends VBox {
    private static final double DETAIL_HEIGHT = 520;

    public EndpointsView(EndpointsViewModel model, EndpointActions actions, Consumer<SubmissionId> open) {
        TableView<EndpointSummary> table = table(model);
        var detail = new Fillable("Endpoints", new EndpointDetailView(model, actions, open));
        Tables.onOpen(table, detail::fill);
        model.selected.subscribe((_, _) -> detail.leave());
        SplitPane split =
                Splits.remembering(model.context.remembered(), "endpoints.split", DETAIL_HEIGHT, table, detail);
        ObservableValue<Boolean> empty = model.all().map(List::isEmpty);
        // Kept in the layout while hidden, or its divider would lose its place.
        split.visibleProperty().bind(empty.map(is -> !is));
        Node none = Placeholder.message(
                Icon.ENDPOINT,
                "No endpoint yet",
                label(
                        "An endpoint is a name that callers keep while the versions behind it change. It answers OpenAI's clients with what was rated."),
                button("New endpoint…", Icon.ADD, actions::create, Styles.ACCENT));
        Node here =
                withId("serve-here", toggleSwitch("Serve on this computer", model.servingHere, model.servingHere::set));
        getChildren()
                .addAll(
                        bar(
                                withId(
                                        "new-endpoint",
                                        keyed(KeyCode.N, button("New endpoint…", null, actions::create))),
                                spacer(),
                                withId("loopback-address", copyable(label(model.address(), "mono"))),
                                here),
                        growing(new StackPane(split, shownWhen(empty, Placeholder.of(model.live, none)))));

        setMinHeight(0);
    }

    private static TableView<EndpointSummary> table(EndpointsViewModel model) {
        var columns = new ArrayList<TableColumn<EndpointSummary, ?>>(
                List.of(Tables.badges("State", 130, one -> new SimpleObjectProperty<>(badge(one)))));
        columns.addAll(Tables.cells(EndpointSummary.COLUMNS, List.of(180, 480, 80, 80, 80), EndpointSummary::cells));
        columns.stream().skip(3).forEach(Tables::numeric);
        TableView<EndpointSummary> table =
                Tables.following(model.all(), one -> one.endpoint().name(), label(""), columns);
        Tables.linkSelection(table, model.all(), one -> one.endpoint().name(), model.selected);
        return withId("endpoints", named("Endpoints", table));
    }

    private static Badge badge(EndpointSummary one) {
        if (one.remark().isPresent()) {
            return new Badge(Icon.WARNING, one.state(), one.outage() ? Tone.DANGER : Tone.WARNING);
        }
        return one.endpoint()
                .openRollout()
                .map(open -> open.state() == Rollout.State.RUNNING
                        ? new Badge(Icon.RUNNING, one.state(), Tone.ACCENT)
                        : new Badge(Icon.WAITING, one.state(), Tone.WARNING))
                .orElse(new Badge(Icon.DONE, one.state(), Tone.SUCCESS));
    }
}
