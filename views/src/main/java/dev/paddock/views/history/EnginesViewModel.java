package dev.paddock.views.history;

import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Units;
import dev.paddock.services.engine.Engines;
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
    private final ObjectProperty<List<Engines.EngineStatus>> engines = new SimpleObjectProperty<>(List.of());
    private final Live<List<Engines.EngineStatus>> live;

    public EnginesViewModel(ViewContext context, Engines enginesService) {
        this.context = context;
        live = new Live<>(context.tasks(), engines::set);
        live.show(enginesService::list);
        context.changes().on(live::refresh, Topic.ENGINES, Topic.STATE);
        context.every(INTERVAL, live::refresh);
    }

    ObservableValue<List<Engines.EngineStatus>> engines() {
        return engines;
    }

    public ObservableValue<String> summary() {
        return engines.map(all -> {
            long alive = all.stream().filter(Engines.EngineStatus::alive).count();
            return Units.count(alive, "engine") + " alive"
                    + (alive == all.size() ? "" : ", " + (all.size() - alive) + " silent");
        });
    }

    /** Why nothing in the window can be trusted to be current; empty while the store answers. */
    public ObservableValue<String> outage() {
        return live.error();
    }

    Badge state(Engines.EngineStatus engine) {
        return engine.alive()
                ? new Badge(Icon.DONE, "alive", Tone.SUCCESS)
                : new Badge(
                        Icon.OFFLINE,
                        "last seen " + Units.ago(engine.seenAt(), context.now().getValue()),
                        Tone.WARNING);
    }

    static String name(Engines.EngineStatus engine) {
        return (engine.own() ? "this " : "") + Units.word(engine.role().kind()) + ", "
                + engine.role().user() + " on " + engine.host() + " (pid " + engine.pid() + ")";
    }

    static String scope(Engines.EngineStatus engine) {
        return (engine.role().clusters() ? "the clusters and " : "")
                + engine.role().computer();
    }

    static String runs(Engines.EngineStatus engine) {
        return Units.number(engine.work().size());
    }
}
