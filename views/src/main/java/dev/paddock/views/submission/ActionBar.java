package dev.paddock.views.submission;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.bar;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copy;
import static dev.paddock.views.widgets.Widgets.enabledWhen;
import static dev.paddock.views.widgets.Widgets.iconButton;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.spacer;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.paddock.model.submission.Action;
import dev.paddock.model.text.Units;
import dev.paddock.styles.Icon;
import dev.paddock.views.context.Badge;
import dev.paddock.views.widgets.Fillable;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;

/** The selection's name and status, and its buttons. Those that come and go stand left of those that never move. */
final class ActionBar {
    private ActionBar() {}

    static Node create(DetailViewModel detail, ActionsViewModel actions, ExportsViewModel exports) {
        Label status = withId("status", label("", "chip"));
        status.setMinWidth(Region.USE_PREF_SIZE);
        detail.single().map(Badge::of).subscribe(badge -> {
            status.setVisible(badge != null);
            if (badge != null) {
                show(badge, status);
            }
        });
        MenuItem page = menuItem("As a submission page", exports::exportPage);
        MenuItem bundle = menuItem("Incident bundle (zip)", exports::saveBundle);
        Stream.of(page, bundle)
                .forEach(item -> item.disableProperty()
                        .bind(detail.single().map(_ -> false).orElse(true)));
        var export = new MenuButton(
                "Export",
                null,
                menuItem("Stress requests as CSV", () -> exports.exportStress(false)),
                menuItem("Stress rounds as CSV", () -> exports.exportStress(true)),
                menuItem("Profiles as CSV", exports::exportProfiles),
                menuItem("Report with charts (HTML)", exports::saveReport),
                page,
                bundle);
        export.setMinWidth(Region.USE_PREF_SIZE);
        return bar(
                withId("title", label(detail.title(), "heading", "identifier")),
                status,
                withId(
                        "imported",
                        shownWhen(
                                detail.single().map(state -> state.submission().imported()),
                                rigid(label("as its imported page reports", "muted")))),
                withId(
                        "copy-endpoint",
                        shownWhen(
                                actions.endpoint().map(_ -> true),
                                styled(
                                        iconButton(
                                                "Copy the endpoint",
                                                Icon.COPY,
                                                () -> copy(requireNonNull(
                                                        actions.endpoint().getValue()))),
                                        Styles.FLAT))),
                spacer(),
                withId("scale", shownWhen(actions.canScale(), keyed(KeyCode.S, button("Scale", null, actions::scale)))),
                whenAllowed(actions, Action.RETRY, KeyCode.T),
                whenAllowed(actions, Action.CANCEL, KeyCode.C),
                whenAllowed(actions, Action.REACTIVATE, KeyCode.A),
                whenAllowed(actions, Action.DEACTIVATE, KeyCode.D),
                whenAllowed(actions, Action.PROTECT, KeyCode.P),
                whenAllowed(actions, Action.UNPROTECT, KeyCode.U),
                withId(
                        "resubmit",
                        enabledWhen(
                                actions.canResubmit(), keyed(KeyCode.R, button("Resubmit", null, actions::resubmit)))),
                withId("export", keyed(KeyCode.O, export)),
                shownWhen(
                        actions.canRemove().map(can -> !can),
                        enabledWhen(
                                actions.allows(Action.TEARDOWN),
                                styled(
                                        action(actions, Action.TEARDOWN, KeyCode.X),
                                        Styles.DANGER,
                                        Styles.BUTTON_OUTLINED))),
                withId(
                        "remove",
                        shownWhen(
                                actions.canRemove(),
                                keyed(
                                        KeyCode.X,
                                        button(
                                                "Remove",
                                                null,
                                                actions::remove,
                                                Styles.DANGER,
                                                Styles.BUTTON_OUTLINED)))),
                Fillable.toggle(KeyCode.F, "this submission"));
    }

    private static Node whenAllowed(ActionsViewModel actions, Action action, KeyCode key) {
        return shownWhen(actions.allows(action), action(actions, action, key));
    }

    private static Button action(ActionsViewModel actions, Action action, KeyCode key) {
        return withId(Units.word(action), keyed(key, button(action.title(), null, () -> actions.perform(action))));
    }
}
