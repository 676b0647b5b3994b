package dev.paddock.views.overview;

import static dev.paddock.views.widgets.Keys.keyed;
import static dev.paddock.views.widgets.Widgets.button;
import static dev.paddock.views.widgets.Widgets.copyable;
import static dev.paddock.views.widgets.Widgets.growing;
import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.rigid;
import static dev.paddock.views.widgets.Widgets.show;
import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.withId;
import static dev.paddock.views.widgets.Widgets.wrapped;

import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.overview.Attention;
import dev.paddock.views.widgets.Keys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A card for each thing that needs a person. The arrows move among them, and the keys act on the one in focus. */
final class AttentionCards extends ScrollPane {
    /** More would be slow to draw, and nobody works through that many one by one. */
    private static final int MOST_CARDS = 60;

    private final OverviewViewModel model;
    private final VBox cards = withId("attention", styled(new VBox(), "cards"));
    private final Map<List<?>, Node> drawn = new HashMap<>();

    AttentionCards(OverviewViewModel model) {
        this.model = model;
        setContent(cards);
        setFitToWidth(true);
        setFocusTraversable(false);
        model.cards().subscribe(this::draw);
        model.dismissedCount().subscribe((_, _) -> draw(model.cards().getValue()));
    }

    /** A card stays for as long as its words do, so that news of another takes no focus or click from it. */
    private void draw(List<Attention> items) {
        List<Node> shown = cards.getChildren();
        int focused = IntStream.range(0, shown.size())
                .filter(i -> shown.get(i).isFocusWithin())
                .findFirst()
                .orElse(-1);
        Object focusedKey = focused < 0 ? null : shown.get(focused).getUserData();
        List<Node> next = items.stream()
                .limit(MOST_CARDS)
                .map(item -> drawn.computeIfAbsent(
                        List.of(
                                item.key(),
                                item.problem(),
                                item.remedy(),
                                Optional.ofNullable(item.alert()),
                                model.isDismissed(item)),
                        _ -> card(item)))
                .distinct()
                .toList();
        drawn.values().retainAll(next);
        shown.retainAll(next);
        for (int i = 0; i < next.size(); i++) {
            if (shown.indexOf(next.get(i)) != i) {
                shown.remove(next.get(i));
                shown.add(i, next.get(i));
            }
        }
        if (focused >= 0 && next.stream().noneMatch(Node::isFocusWithin)) {
            focus(IntStream.range(0, next.size())
                    .filter(i -> next.get(i).getUserData().equals(focusedKey))
                    .findFirst()
                    .orElse(focused));
        }
    }

    private Node card(Attention item) {
        Label kind = rigid(label("", "chip"));
        show(OverviewViewModel.badge(item), kind);
        var subject = styled(new Hyperlink(item.subject()), "subject", "identifier");
        subject.setMnemonicParsing(false);
        subject.setFocusTraversable(false);
        subject.setOnAction(_ -> model.open(item));
        HBox links = styled(new HBox(), "card-links");
        if (OverviewViewModel.hasLog(item)) {
            links.getChildren().add(link(KeyCode.L, "Log", () -> model.openLog(item)));
        }
        Optional.ofNullable(item.alert())
                .ifPresent(alert -> links.getChildren()
                        .addAll(
                                link(KeyCode.E, "Evidence", () -> model.alerts.open(alert)),
                                shownWhen(
                                        new SimpleBooleanProperty(alert.acknowledgement() == null),
                                        link(KeyCode.A, "Acknowledge…", () -> model.alerts.acknowledge(alert))),
                                link(KeyCode.S, "Silence…", () -> model.alerts.silence(alert))));
        if (item.dismissible()) {
            links.getChildren()
                    .add(link(
                            KeyCode.D,
                            model.isDismissed(item) ? "Restore" : "Dismiss",
                            () -> model.toggleDismissed(item)));
        }
        var words = new VBox(
                3,
                styled(new HBox(kind, subject, label(model.caption(item), "muted")), "card-title"),
                copyable(wrapped(label(item.problem().cause()))),
                wrapped(label(item.problem().nextStep(), "muted")),
                links);
        Optional.ofNullable(item.alert())
                .map(Alert::acknowledgement)
                .ifPresent(by -> words.getChildren().add(3, wrapped(label("Acknowledged by " + by, "muted"))));
        Button remedy = styled(
                named(
                        item.remedy().title() + ": " + item.subject(),
                        keyed(KeyCode.R, button(item.remedy().title(), null, () -> model.remedy(item)))),
                "remedy");
        remedy.setFocusTraversable(false);
        HBox card = named(
                item.title() + ": " + item.subject(),
                styled(new HBox(growing(words), remedy), "stage", "attention", "first-focus", Keys.SCOPE));
        card.setUserData(item.key());
        card.setFocusTraversable(true);
        card.setOnMousePressed(press -> {
            card.requestFocus();
            press.consume();
        });
        card.setOnKeyPressed(key -> {
            switch (key.getCode()) {
                case UP -> focus(cards.getChildren().indexOf(card) - 1);
                case DOWN -> focus(cards.getChildren().indexOf(card) + 1);
                case ENTER -> model.open(item);
                default -> {
                    return;
                }
            }
            key.consume();
        });
        card.focusedProperty().subscribe((_, focused) -> {
            if (focused) {
                keepInSight(card);
            }
        });
        return card;
    }

    private void focus(int index) {
        if (!cards.getChildren().isEmpty()) {
            cards.getChildren()
                    .get(Math.clamp(index, 0, cards.getChildren().size() - 1))
                    .requestFocus();
        }
    }

    private void keepInSight(Node card) {
        double room = getViewportBounds().getHeight();
        double spare = cards.getHeight() - room;
        Bounds place = card.getBoundsInParent();
        if (spare > 0) {
            setVvalue(Math.min(place.getMinY(), Math.max(getVvalue() * spare, place.getMaxY() - room)) / spare);
        }
    }

    private static Node link(KeyCode key, String text, Runnable action) {
        var link = new Hyperlink(text);
        link.setFocusTraversable(false);
        link.setOnAction(_ -> action.run());
        return rigid(keyed(key, link));
    }
}
