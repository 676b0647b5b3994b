package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.banner;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;

import atlantafx.base.theme.Styles;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.Once;
import dev.paddock.views.form.FormDialogView;
import dev.paddock.views.overview.HandoverView;
import dev.paddock.views.pages.PagesView;
import dev.paddock.views.submission.submit.SubmitView;
import dev.paddock.views.targets.TargetsView;
import dev.paddock.views.widgets.FillArea;
import dev.paddock.views.widgets.Keys;
import dev.paddock.views.widgets.Sheet;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The window's frame: header, sidebar and status bar around the screens, and the dialogs over them. */
public final class ShellView extends StackPane {
    private final ShellViewModel model;
    private final Commands commands;

    private final ContentFocus focus;

    /** A dialog that changes nothing, such as the palette. */
    private final ObjectProperty<@Nullable Sheet> aid = new SimpleObjectProperty<>();

    /** @param workspace where it is, for the status bar */
    public ShellView(ShellViewModel model, String workspace) {
        this.model = model;
        Runnable close = () -> aid.set(null);
        Runnable handOver = () -> aid.set(HandoverView.sheet(model.handover(), close));
        commands = new Commands(
                model,
                new Commands.Frame(
                        this::search,
                        this::openPalette,
                        this::openShortcuts,
                        handOver,
                        () -> aid.set(AboutView.sheet(model.context.desktop().about(), close))));
        Messages messages = model.context.messages();
        var area = new FillArea(new HBox(
                rigid(new Sidebar(model.screen, model.overview.attention().map(List::size))),
                growing(new VBox(SectionTabs.create(model.screen), growing(new Screens(model, commands, handOver))))));
        area.setPrefHeight(0);
        focus = new ContentFocus(area);
        var frame = new VBox(
                header(),
                withId("store-outage", banner(Tone.DANGER, model.engines.outage())),
                TargetsView.banner(model.connections),
                growing(area),
                new NoticesView(messages),
                status(workspace));
        PagesView.acceptDrops(frame, model.pages);
        frame.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                messages.notices().clear();
            }
        });
        var report = new Once<>(() -> PagesView.sheet(model.pages));
        Node layers = frame;
        for (ObservableValue<@Nullable Sheet> sheet : List.<ObservableValue<@Nullable Sheet>>of(
                aid,
                model.form().map(SubmitView::sheet),
                model.pages.showing().map(shown -> shown ? report.get() : null),
                model.dialogs.current().map(FormDialogView::sheet),
                messages.question().map(question -> QuestionView.sheet(question, messages)))) {
            layers = Sheet.over(layers, sheet, focus::resume);
        }
        getChildren().add(layers);
        Keys.install(this);
        model.submissions.workspaceEmpty().subscribe((_, _) -> Platform.runLater(focus::request));
        Stream.of(model.screen, model.arrivals, model.context.scope())
                .forEach(move -> move.subscribe((_, _) -> {
                    area.restore();
                    focus.request();
                }));
    }

    /** On a screen with no search field of its own, it means the submissions'. */
    private void search() {
        if (!focus.toSearchField()) {
            model.screen.set(Screen.SUBMISSIONS);
            applyCss();
            var _ = focus.toSearchField();
        }
    }

    private void openPalette() {
        aid.set(PaletteView.sheet(model.palette(commands.all()), () -> aid.set(null)));
    }

    private void openShortcuts() {
        aid.set(ShortcutsView.sheet(commands.all(), () -> aid.set(null)));
    }

    private Node header() {
        Label mark = withId("sample-mark", rigid(label("", "chip")));
        show(new Badge(Icon.INFO, "Sample data: generated, not measured", Tone.WARNING), mark);
        return styled(
                bar(
                        rigid(label("Paddock", "brand")),
                        rigid(Menus.bar(commands.all())),
                        model.sample ? mark : TargetsView.chooser(model.targets, model.connections),
                        spacer(),
                        withId(
                                "search",
                                named(
                                        "Find a command or a submission",
                                        button(
                                                KeyCombination.keyCombination("Shortcut+K")
                                                        .getDisplayText(),
                                                Icon.SEARCH,
                                                this::openPalette))),
                        withId("theme", iconButton("Switch between light and dark", Icon.THEME, model::toggleTheme)),
                        withId(
                                "new-submission",
                                button("New submission", Icon.ADD, model::newSubmission, Styles.ACCENT))),
                "header");
    }

    private Node status(String workspace) {
        var engines = withId("engines-alive", new Hyperlink());
        engines.textProperty().bind(model.engines.summary());
        engines.setOnAction(_ -> model.openEngines());
        return styled(
                bar(
                        label(model.overview.workload()),
                        spacer(),
                        label("F1 lists the keys"),
                        engines,
                        label("Workspace " + workspace)),
                "status-bar");
    }
}
