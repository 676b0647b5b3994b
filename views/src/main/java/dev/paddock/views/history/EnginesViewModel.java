package dev.paddock.views.history;

import dev.paddock.model.text.Units;
import dev.paddock.services.overview.Team;
import dev.paddock.styles.Icon;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Badge;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.time.Duration;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The engines that share the work, and whether the store itself answers. */
public final class EnginesViewModel {
    /** An engine that falls silent changes nothing that the feed could report. */
    private static final Duration INTERVAL = Duration.ofSeconds(10);

    private final ViewContext context;
    private final ObjectProperty<List<Team.EngineStatus>> engines = new SimpleObjectProperty<>(List.of());
    private final Live<List<Team.EngineStatus>> live;

    public EnginesViewModel(ViewContext context) {
        this.context = context;
        live = new Live<>(context.tasks(), engines::set);
        live.show(context.operations().team()::engines);
        context.changes().listen(_ -> live.refresh());
        context.every(INTERVAL, live::refresh);
    }

    ObservableValue<List<Team.EngineStatus>> engines() {
        return engines;
    }

    public ObservableValue<String> summary() {
        return engines.map(all -> {
            long alive = all.stream().filter(Team.EngineStatus::alive).count();
            return Units.count(alive, "engine") + " alive"
                    + (alive == all.size() ? "" : ", " + (all.size() - alive) + " silent");
        });
    }

    /** Why nothing in the window can be trusted to be current; empty while the store answers. */
    public ObservableValue<String> outage() {
        return live.error();
    }

    Badge state(Team.EngineStatus engine) {
        return engine.alive()
                ? new Badge(Icon.DONE, "alive", Tone.SUCCESS)
                : new Badge(
                        Icon.OFFLINE,
                        "last seen " + Units.ago(engine.seenAt(), context.now().getValue()),
                        Tone.WARNING);
    }

    static String name(Team.EngineStatus engine) {
        return (engine.own() ? "this " : "") + Units.word(engine.role().kind()) + ", "
                + engine.role().user() + " on " + engine.host() + " (pid " + engine.pid() + ")";
    }

    static String scope(Team.EngineStatus engine) {
        return (engine.role().clusters() ? "the clusters and " : "")
                + engine.role().computer();
    }

    static String runs(Team.EngineStatus engine) {
        return Units.number(engine.work().size());
    }
}
