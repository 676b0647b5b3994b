package dev.paddock.views.widgets;

import static dev.paddock.views.widgets.Widgets.styled;
import static dev.paddock.views.widgets.Widgets.tabs;

import dev.paddock.views.context.Page;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** Tab panes that follow a property, so that the palette and links can lead to any tab. */
public final class Tabs {
    static final String NUMBERED = "numbered";

    private Tabs() {}

    /** A tab for each constant, chosen by its number. Its content is made when it is first chosen. */
    public static <E extends Enum<E> & Page> TabPane of(ObjectProperty<E> chosen, Function<E, Node> content) {
        List<E> pages = List.of(chosen.get().getDeclaringClass().getEnumConstants());
        TabPane pane = styled(tabs(), NUMBERED);
        for (E page : pages) {
            var tab = new Tab(page.title());
            tab.setId("tab-" + page.title().toLowerCase(Locale.ROOT).replace(' ', '-'));
            tab.setGraphic(Keys.cap(String.valueOf(pane.getTabs().size() + 1)));
            pane.getTabs().add(tab);
        }
        chosen.subscribe(page -> {
            Tab tab = pane.getTabs().get(pages.indexOf(page));
            // What has the focus is about to be hidden, and the keys would go to another part of the window.
            if (pane.isFocusWithin()) {
                pane.requestFocus();
            }
            if (tab.getContent() == null) {
                tab.setContent(content.apply(page));
            }
            pane.getSelectionModel().select(tab);
        });
        pane.getSelectionModel()
                .selectedIndexProperty()
                .subscribe((_, index) -> chosen.set(pages.get(index.intValue())));
        return pane;
    }
}
