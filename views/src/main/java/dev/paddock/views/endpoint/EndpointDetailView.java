package dev.paddock.views.endpoint;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copy;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.readOnlyText;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.model.endpoint.EndpointSummary;
import dev.paddock.model.endpoint.rollout.Evidence;
import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Fillable;
import dev.paddock.views.widgets.Placeholder;
import dev.paddock.views.widgets.Tables;
import dev.paddock.views.widgets.Tabs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One endpoint: its members, its rollout's evidence, its history, and how to call it. */
final class EndpointDetailView extends VBox {
    private static final double ROW_HEIGHT = 27;
    private static final int MEMBER_ROWS = 5;

    private final EndpointsViewModel model;

    EndpointDetailView(EndpointsViewModel model, EndpointActions actions, Consumer<SubmissionId> open) {
        this.model = model;
        ObservableValue<@Nullable EndpointSummary> chosen = model.chosen();
        getChildren()
                .addAll(
                        bar(
                                rigid(withId(
                                        "endpoint-title",
                                        label(
                                                chosen.map(one ->
                                                        one.endpoint().name().value()),
                                                "heading"))),
                                label(chosen.map(one -> one.endpoint().describeRoute()), "muted"),
                                spacer(),
                                withId(
                                        "promote",
                                        shownWhen(
                                                actions.canPromote(),
                                                keyed(KeyCode.P, button("Promote…", null, actions::promote)))),
                                withId(
                                        "roll-back",
                                        shownWhen(
                                                actions.canRollBack(),
                                                keyed(KeyCode.B, button("Roll back…", null, actions::rollBack)))),
                                withId(
                                        "roll-out",
                                        enabledWhen(
                                                actions.canRollOut(),
                                                keyed(KeyCode.R, button("Roll out…", null, actions::rollOut)))),
                                withId(
                                        "edit-members",
                                        enabledWhen(
                                                actions.canRollOut(),
                                                keyed(KeyCode.M, button("Members…", null, actions::editMembers)))),
                                enabledWhen(
                                        chosen.map(_ -> true),
                                        iconButton("Remove the endpoint", Icon.DELETE, actions::remove)),
                                Fillable.toggle(KeyCode.F, "this endpoint")),
                        banner(
                                Tone.WARNING,
                                chosen.map(one -> one.remark().orElse("")).orElse("")),
                        withId("no-callers", banner(Tone.NEUTRAL, model.silence())),
                        members(open),
                        growing(Tabs.of(model.page, page -> switch (page) {
                            case ROLLOUT -> rollout();
                            case HISTORY -> history();
                            case CALL_IT -> snippet();
                        })));
        setMinHeight(0);
    }

    private Node members(Consumer<SubmissionId> open) {
        ObservableValue<List<EndpointSummary.MemberSummary>> rows =
                model.chosen().map(EndpointSummary::members).orElse(List.of());
        var columns = new ArrayList<TableColumn<EndpointSummary.MemberSummary, ?>>(
                List.of(Tables.badges("Status", 130, member -> new SimpleObjectProperty<>(Badge.of(member.state())))));
        columns.addAll(Tables.cells(
                EndpointSummary.MemberSummary.COLUMNS,
                List.of(300, 170, 80, 80, 80, 80, 80),
                member -> member.cells(model.context.now().getValue())));
        columns.stream().skip(3).forEach(Tables::numeric);
        TableView<EndpointSummary.MemberSummary> table =
                Tables.following(rows, member -> member.place().submission(), label(""), columns);
        Tables.onOpen(
                table,
                () -> table.getSelectionModel()
                        .getSelectedItems()
                        .forEach(member -> open.accept(member.place().submission())));
        table.prefHeightProperty().bind(rows.map(list -> ROW_HEIGHT * (Math.clamp(list.size(), 2, MEMBER_ROWS) + 1.4)));
        table.setMinHeight(Region.USE_PREF_SIZE);
        return withId("members", named("Members", table));
    }

    private Node rollout() {
        ObservableValue<@Nullable Rollout> rollout =
                model.chosen().map(one -> one.endpoint().rollout());
        List<TableColumn<Evidence.Check, ?>> columns = new ArrayList<>(
                Tables.cells(Evidence.Check.COLUMNS, List.of(95, 120, 80, 170, 75, 480), Evidence.Check::cells));
        columns.set(
                1,
                Tables.badges(
                        Evidence.Check.COLUMNS.get(1),
                        120,
                        check -> new SimpleObjectProperty<>(badge(check.verdict()))));
        columns.subList(2, 5).forEach(Tables::numeric);
        TableView<Evidence.Check> table = Tables.following(
                rollout.map(latest -> latest.evidence().checks()).orElse(List.of()),
                Evidence.Check::criterion,
                label("Nothing has been counted yet.", "muted"),
                columns);
        var step = new ProgressBar();
        step.setAccessibleText("The step's time");
        step.progressProperty()
                .bind(rollout.map(latest -> Math.min(
                                1,
                                (double) Duration.between(
                                                        latest.step().startedAt(),
                                                        latest.step().readUntil())
                                                .toMillis()
                                        / latest.plan().stepTime().toMillis()))
                        .orElse(0.0));
        ObservableValue<Boolean> any = rollout.map(_ -> true).orElse(false);
        return new StackPane(
                shownWhen(
                        any,
                        new VBox(
                                bar(
                                        withId("rollout-state", wrapped(label(rollout.map(Rollout::describe)))),
                                        spacer(),
                                        shownWhen(
                                                rollout.map(latest ->
                                                                latest.state().open())
                                                        .orElse(false),
                                                rigid(step))),
                                growing(withId("evidence", named("Evidence", table))))),
                shownWhen(
                        any.map(is -> !is),
                        Placeholder.message(
                                Icon.START,
                                "No rollout yet",
                                label(
                                        "A rollout gives a new version a growing share of the traffic, and compares it with the current one."))));
    }

    private Node history() {
        TableView<HistoryEntry> table = Tables.following(
                model.history(),
                entry -> entry,
                label(""),
                List.of(
                        Tables.fixed("When", 160, entry -> Units.timestamp(entry.at(), model.context.zone())),
                        Tables.badges(
                                "What",
                                170,
                                entry -> new SimpleObjectProperty<>(Badge.of(entry.type(), entry.event()))),
                        Tables.fixed("Who", 100, HistoryEntry::actor),
                        Tables.fixed("Why", 610, HistoryEntry::reason)));
        ObservableValue<String> whole = table.getSelectionModel()
                .selectedItemProperty()
                .map(HistoryEntry::reason)
                .orElse("");
        return new VBox(
                growing(withId("endpoint-history", named("History", table))),
                shownWhen(whole.map(text -> !text.isEmpty()), styled(bar(copyable(wrapped(label(whole)))), "footer")));
    }

    private Node snippet() {
        return styled(
                new VBox(
                        growing(withId("snippet", named("Example", readOnlyText(model.snippet())))),
                        button("Copy", Icon.COPY, () -> copy(model.snippet().getValue()))),
                "pane-padding");
    }

    private static Badge badge(Evidence.Verdict verdict) {
        return switch (verdict) {
            case NOT_WORSE -> new Badge(Icon.DONE, verdict.words(), Tone.SUCCESS);
            case WORSE -> new Badge(Icon.FAILED, verdict.words(), Tone.DANGER);
            case UNDECIDED -> new Badge(Icon.WAITING, verdict.words(), Tone.WARNING);
            case NOT_JUDGED -> new Badge(Icon.QUEUED, verdict.words(), Tone.NEUTRAL);
        };
    }
}
