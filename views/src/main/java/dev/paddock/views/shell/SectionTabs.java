package dev.paddock.views.shell;

import static dev.paddock.views.widgets.Widgets.shownWhen;
import static dev.paddock.views.widgets.Widgets.tabs;

import dev.paddock.model.text.Units;
import dev.paddock.views.widgets.Keys;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The tabs above the screens of a section that has several. */
final class SectionTabs {
    private SectionTabs() {}

    static Node create(ObjectProperty<Screen> shown) {
        var strips = new VBox();
        Set<Screen.Section> made = EnumSet.noneOf(Screen.Section.class);
        shown.subscribe(screen -> {
            if (screen.section.screens().size() > 1 && made.add(screen.section)) {
                strips.getChildren().add(strip(screen.section, shown));
            }
        });
        return strips;
    }

    private static Node strip(Screen.Section section, ObjectProperty<Screen> shown) {
        List<Screen> screens = section.screens();
        TabPane strip = tabs(screens.stream()
                .map(screen -> {
                    var tab = new Tab(screen.title);
                    tab.setId("view-" + Units.word(screen));
                    tab.setGraphic(Keys.cap(
                            Keys.SECTION_KEYS.get(screens.indexOf(screen)).getName()));
                    return tab;
                })
                .toArray(Tab[]::new));
        strip.setMinHeight(Region.USE_PREF_SIZE);
        strip.setFocusTraversable(false);
        shown.subscribe(screen -> {
            if (screen.section == section) {
                strip.getSelectionModel().select(screens.indexOf(screen));
            }
        });
        strip.getSelectionModel()
                .selectedIndexProperty()
                .subscribe((_, index) -> shown.set(screens.get(index.intValue())));
        strip.getStyleClass().add("section-tabs");
        return shownWhen(shown.map(screen -> screen.section == section), strip);
    }
}
