package dev.paddock.views.sweep;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.sweep.Sweep;
import dev.paddock.model.sweep.SweepResults;
import dev.paddock.model.sweep.Variation;
import dev.paddock.model.text.Units;
import dev.paddock.services.load.LoadTests;
import dev.paddock.services.sweep.SweepPlan;
import dev.paddock.services.sweep.Sweeps;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.form.FormDialogViewModel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The sweeps, the table of the chosen one, and what can be done with it. */
public final class SweepsViewModel {
    private static final String VARY = "vary";
    private static final FormField FIELD = FormField.of(
                    VARY,
                    "Fields and values",
                    Rule.LINES,
                    "One field to a line, such as temperature=0.7,0.9,1.1 or quantization=none,fp8.")
            .mandatory();

    /** Null while there is none. */
    final ObjectProperty<@Nullable Long> chosen = new SimpleObjectProperty<>();

    private final ViewContext context;
    private final Sweeps sweeps;
    private final LoadTests loadTests;
    private final Dialogs dialogs;
    private final Runnable show;
    private final ObjectProperty<List<Sweep>> all = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<@Nullable SweepResults> results = new SimpleObjectProperty<>();
    private final Live<SweepResults> table;
    private final Live<List<Sweep>> list;

    /** @param show brings its screen to the front */
    public SweepsViewModel(
            ViewContext context,
            Sweeps sweeps,
            LoadTests loadTests,
            Dialogs dialogs,
            ObservableValue<Boolean> showing,
            Runnable show) {
        this.context = context;
        this.sweeps = sweeps;
        this.loadTests = loadTests;
        this.dialogs = dialogs;
        this.show = show;
        table = new Live<>(context.tasks(), results::set);
        chosen.subscribe((_, id) -> table.show(() -> sweeps.results(id)));
        table.followWhile(showing, context.changes(), Topic.STATE, Topic.STRESS_ROUNDS, Topic.RATINGS, Sweep.TOPIC);
        list = new Live<>(context.tasks(), found -> {
            all.set(found);
            if (!found.isEmpty()
                    && (chosen.get() == null
                            || (context.scopedTarget() != null
                                    && found.stream().noneMatch(sweep -> chosen.get() == sweep.id())))) {
                chosen.set(found.getFirst().id());
            }
        });
        context.scope().subscribe(_ -> {
            String target = context.scopedTarget();
            list.show(() -> sweeps.list(target));
        });
        list.followWhile(showing, context.changes(), Sweep.TOPIC);
    }

    /** Asks what to vary, and then shows the count, the time and the GPUs before anything is submitted. */
    public void plan(SubmissionId base) {
        dialogs.open(
                new FormDialogViewModel.Words(
                        "Sweep " + base,
                        "Each combination becomes a version. Those that differ only in sampling, formatter or reward model share a server.",
                        "Review"),
                List.of(FIELD),
                Map.of(),
                values -> values,
                values -> {
                    List<String> lines = values.getOrDefault(VARY, "")
                            .lines()
                            .filter(line -> !line.isBlank())
                            .toList();
                    SweepPlan plan = sweeps.plan(
                            base, lines.stream().map(Variation::parse).toList());
                    return () -> context.messages()
                            .ask(new Messages.Question(
                                    "Sweep " + base + " on "
                                            + plan.versions().getFirst().draft().target() + "?",
                                    Stream.concat(lines.stream().map("Varies "::concat), plan.outlook().stream())
                                            .toList(),
                                    "Start the sweep",
                                    "Go back",
                                    () -> context.attempt(() -> sweeps.start(plan), started -> {
                                        chosen.set(started.id());
                                        show.run();
                                    })));
                });
    }

    void keep(SubmissionId winner) {
        long id = shown().id();
        context.attempt(
                () -> sweeps.consequencesOfKeeping(id, winner),
                lines -> context.messages()
                        .ask(Messages.Question.withReason(
                                "Keep " + winner + ", and tear the others down?",
                                lines,
                                "Keep it",
                                true,
                                reason -> context.perform(() -> sweeps.keep(id, winner, reason), () -> {}))));
    }

    void measureMore() {
        Sweep sweep = shown();
        context.attempt(
                () -> loadTests.measureMore(sweeps.rounds(sweep)),
                queued -> context.messages()
                        .tell(
                                Tone.NEUTRAL,
                                "Measuring " + Units.count(queued.size(), "version") + " again, one after another."));
    }

    Sweep shown() {
        return Objects.requireNonNull(results.get()).sweep();
    }

    /** The newest first. */
    ObservableValue<List<Sweep>> all() {
        return all;
    }

    /** Null until the chosen one has been read. */
    ObservableValue<@Nullable SweepResults> results() {
        return results;
    }

    ObservableValue<String> error() {
        return table.error();
    }

    Live<?> live() {
        return list;
    }
}
