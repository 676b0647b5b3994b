package dev.paddock.views.load;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.load.RoundHeading;
import dev.paddock.model.load.compare.Change;
import dev.paddock.model.load.compare.Comparison;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.load.LoadExports;
import dev.paddock.services.load.LoadTests;
import dev.paddock.services.load.StressRounds;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.submission.Submissions;
import dev.paddock.styles.ReportStyle;
import dev.paddock.styles.Tone;
import dev.paddock.views.chart.ChartsViewModel;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The chosen submissions and rounds, each set against the first. */
public final class CompareViewModel {
    /** One of the chosen, with the rounds that it could show instead. */
    public record Entry(Side.Choice choice, List<RoundHeading> rounds) {}

    /** The samples are left behind, since there may be millions. */
    private record Found(
            List<Entry> entries,
            List<String> names,
            List<Change> changes,
            List<Comparison.Difference> differences,
            List<Chart> charts,
            String warnings) {}

    private static final Found NOTHING = new Found(List.of(), List.of(), List.of(), List.of(), List.of(), "");
    private static final int MAX_OFFERED = 200;

    final ChartsViewModel charts;
    final StringProperty wanted = new SimpleStringProperty("");

    private final ViewContext context;
    private final Submissions submissions;
    private final StressRounds stressRounds;
    private final LoadExports loadExports;

    private final LoadTests loadTests;
    private final ObjectProperty<Found> found = new SimpleObjectProperty<>(NOTHING);
    private final ObjectProperty<List<SubmissionId>> offered = new SimpleObjectProperty<>(List.of());
    private final Live<Found> live;
    private List<Side.Choice> choices = List.of();

    public CompareViewModel(
            ViewContext context,
            Submissions submissions,
            StressRounds stressRounds,
            LoadExports loadExports,
            LoadTests loadTests,
            ObservableValue<Boolean> showing) {
        this.loadTests = loadTests;
        this.submissions = submissions;
        this.stressRounds = stressRounds;
        this.loadExports = loadExports;
        this.context = context;
        live = new Live<>(context.tasks(), found::set);
        charts = new ChartsViewModel(context, found.map(Found::charts), new SimpleStringProperty("comparison"));
        var offers = new Live<List<SubmissionId>>(context.tasks(), offered::set);
        Runnable search = () -> {
            SubmissionQuery query = SubmissionQuery.ALL
                    .matching(wanted.get(), null)
                    .on(context.scopedTarget())
                    .page(0, MAX_OFFERED);
            offers.show(
                    showing.getValue()
                            ? () -> submissions.page(query).rows().stream()
                                    .map(SubmissionState::id)
                                    .toList()
                            : null);
        };
        wanted.subscribe((_, _) -> search.run());
        showing.subscribe(_ -> search.run());
        live.followWhile(showing, context.changes(), Topic.STATE, Topic.STRESS_ROUNDS);
    }

    /** Several, the oldest version first; or one against its previous version, or else its own round before. */
    public void open(List<SubmissionId> ids) {
        context.attempt(
                () -> {
                    if (ids.size() > 1) {
                        return ids.stream()
                                .sorted(Comparator.comparing(
                                        id -> submissions.state(id).submission().createdAt()))
                                .map(id -> new Side.Choice(id, null))
                                .toList();
                    }
                    SubmissionId id = ids.getFirst();
                    List<RoundHeading> rounds = stressRounds.roundHeadings(id);
                    return stressRounds
                            .previousVersion(id)
                            .map(before -> List.of(new Side.Choice(before, null), new Side.Choice(id, null)))
                            .orElseGet(() -> rounds.stream()
                                    .skip(Math.max(0, rounds.size() - 2))
                                    .map(round -> new Side.Choice(id, round.number()))
                                    .toList());
                },
                this::choose);
    }

    /** One that is there already comes again with another of its rounds. */
    public void add(SubmissionId id) {
        List<Entry> same = found.get().entries.stream()
                .filter(entry -> entry.choice.id().equals(id))
                .toList();
        Optional<Integer> other = same.stream()
                .flatMap(entry -> entry.rounds.reversed().stream())
                .map(RoundHeading::number)
                .filter(number -> same.stream().noneMatch(entry -> number.equals(entry.choice.round())))
                .findFirst();
        if (!same.isEmpty() && other.isEmpty()) {
            context.messages().tell(Tone.NEUTRAL, id + " has no other round.");
            return;
        }
        choose(Stream.concat(choices.stream(), Stream.of(new Side.Choice(id, other.orElse(null))))
                .toList());
    }

    public void remove(int position) {
        edit(list -> list.remove(position));
    }

    void makeBaseline(int position) {
        edit(list -> list.addFirst(list.remove(position)));
    }

    void showRound(int position, int round) {
        edit(list -> list.set(position, new Side.Choice(list.get(position).id(), round)));
    }

    public void saveReport() {
        List<Side.Choice> shown =
                found.get().entries.stream().map(Entry::choice).toList();
        context.saveText("comparison.html", () -> loadExports.report(shown, ReportStyle.css()));
    }

    /** Whether a latency has too few samples for a verdict. */
    public ObservableValue<Boolean> tooFew() {
        return found.map(now -> now.changes.stream()
                .anyMatch(change -> change.verdict() == Change.Verdict.TOO_FEW
                        && change.measure().ofRound()));
    }

    /** Repeats each side's round at greater length, and from then on shows each one's latest. */
    public void measureMore() {
        List<Side.Choice> shown =
                found.get().entries.stream().map(Entry::choice).toList();
        context.attempt(() -> loadTests.measureMore(shown), queued -> {
            context.messages()
                    .tell(
                            Tone.NEUTRAL,
                            "Measuring " + Sentences.list(queued)
                                    + " again, with more requests. The table follows as each round ends.");
            if (shown.stream().map(Side.Choice::id).distinct().count() == shown.size()) {
                choose(shown.stream()
                        .map(side -> queued.contains(side.id()) ? new Side.Choice(side.id(), null) : side)
                        .toList());
            }
        });
    }

    ObservableValue<List<SubmissionId>> offered() {
        return offered;
    }

    public ObservableValue<List<Entry>> entries() {
        return found.map(Found::entries);
    }

    /** Empty until there are two to compare. */
    public ObservableValue<List<String>> names() {
        return found.map(Found::names);
    }

    public ObservableValue<List<Change>> changes() {
        return found.map(Found::changes);
    }

    /** For each measure, every side's change from the baseline. */
    ObservableValue<List<List<Change>>> changesByMeasure() {
        return changes()
                .map(all -> List.copyOf(all.stream()
                        .collect(Collectors.groupingBy(Change::measure, LinkedHashMap::new, Collectors.toList()))
                        .values()));
    }

    public ObservableValue<List<Comparison.Difference>> differences() {
        return found.map(Found::differences);
    }

    public ObservableValue<String> warnings() {
        return found.map(Found::warnings);
    }

    public Live<?> live() {
        return live;
    }

    private void edit(Consumer<List<Side.Choice>> change) {
        var list =
                new ArrayList<>(found.get().entries.stream().map(Entry::choice).toList());
        change.accept(list);
        choose(list);
    }

    private void choose(List<Side.Choice> next) {
        if (next.size() > Comparison.MAX_SIDES) {
            context.messages()
                    .tell(
                            Tone.WARNING,
                            "At most " + Comparison.MAX_SIDES + " can be compared, so the rest are left out.");
        }
        List<Side.Choice> kept =
                next.stream().distinct().limit(Comparison.MAX_SIDES).toList();
        choices = kept;
        live.show(() -> read(kept));
    }

    private Found read(List<Side.Choice> chosen) {
        List<Side> sides = stressRounds.sides(chosen);
        List<Entry> entries = sides.stream()
                .map(side -> new Entry(
                        new Side.Choice(
                                side.state().id(),
                                side.round() == null ? null : side.round().number()),
                        stressRounds.roundHeadings(side.state().id())))
                .toList();
        if (sides.size() < 2) {
            return new Found(entries, List.of(), List.of(), List.of(), List.of(), "");
        }
        Comparison comparison = Comparison.of(sides);
        return new Found(
                entries,
                comparison.names(),
                comparison.changes(),
                comparison.differences(),
                comparison.charts(),
                comparison.warnings().stream().limit(3).collect(joining("\n")));
    }
}
