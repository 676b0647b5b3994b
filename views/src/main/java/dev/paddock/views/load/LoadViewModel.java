package dev.paddock.views.load;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.deployment.DeploymentKey;
import dev.paddock.model.load.Conditions;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressPlan;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.load.LoadExports;
import dev.paddock.services.load.LoadTests;
import dev.paddock.services.load.StressCsv;
import dev.paddock.services.load.StressRunner;
import dev.paddock.services.submission.Submissions;
import dev.paddock.styles.ReportStyle;
import dev.paddock.views.chart.ChartsViewModel;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.FormViewModel;
import java.net.URL;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** One load test at a time, against a deployed submission or any URL, shown as it grows. */
public final class LoadViewModel {
    /** Stands among the submissions for a server that is none. */
    public static final String URL = "A URL";

    /** @param id null for a URL */
    private record FinishedRound(@Nullable SubmissionId id, String name, StressRound round, RoundReport report) {}

    final FormViewModel<LoadPlan> form;
    final ChartsViewModel charts;
    final StringProperty destination = new SimpleStringProperty(URL);
    final StringProperty url = new SimpleStringProperty("");
    final StringProperty modelName = new SimpleStringProperty("");
    final StringProperty caFile = new SimpleStringProperty("");

    private final ViewContext context;
    private final LoadExports loadExports;
    private final LoadTests loadTests;
    private final ObservableList<String> destinations = FXCollections.observableArrayList(URL);
    private final ObjectProperty<@Nullable RoundReport> shown = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable FinishedRound> result = new SimpleObjectProperty<>();
    private final ReadOnlyBooleanWrapper running = new ReadOnlyBooleanWrapper();
    private final ReadOnlyStringWrapper title = new ReadOnlyStringWrapper("");
    private final ReadOnlyStringWrapper understood = new ReadOnlyStringWrapper("");
    private final Map<String, DeploymentKey> watchedByName = new HashMap<>();
    private volatile boolean stopping;

    public LoadViewModel(
            ViewContext context,
            Submissions submissions,
            LoadExports loadExports,
            LoadTests loadTests,
            ObservableValue<Boolean> showing) {
        this.loadExports = loadExports;
        this.loadTests = loadTests;
        this.context = context;
        form = new FormViewModel<>(context, LoadPlan.FIELDS, values -> LoadPlan.read(values, StressPlan.STANDARD));
        form.load(Map.of());
        charts = new ChartsViewModel(context, shown.map(RoundReport::charts), new SimpleStringProperty("load-test"));
        var serving = new Live<List<String>>(context.tasks(), ids -> {
            // The chosen one stays, or the choice would slip to another server.
            destinations.removeIf(name -> !name.equals(URL)
                    && !name.equals(destination.get())
                    && !watchedByName.containsKey(name)
                    && !ids.contains(name));
            ids.stream().filter(id -> !destinations.contains(id)).forEach(destinations::add);
        });
        context.scope()
                .subscribe(scope -> serving.show(() -> submissions.active().stream()
                        .filter(state -> state.serving()
                                && (scope.isEmpty()
                                        || scope.equals(state.submission().target())))
                        .map(state -> state.id().toString())
                        .toList()));
        serving.followWhile(showing, context.changes(), Topic.STATE);
    }

    public void aimAt(SubmissionId id) {
        if (!destinations.contains(id.toString())) {
            destinations.add(id.toString());
        }
        destination.set(id.toString());
    }

    public void aimAt(DeploymentKey watched) {
        String name = watched.path() + " on " + watched.target();
        if (watchedByName.put(name, watched) == null) {
            destinations.add(name);
        }
        destination.set(name);
    }

    void choosePrompts() {
        context.files()
                .dataFiles("Prompts", false)
                .forEach(file -> form.field(LoadPlan.PROMPTS).set(file.toString()));
    }

    public void start() {
        form.ifValid(_ -> {
            if (!running.get()) {
                send(form.values());
            }
        });
    }

    /** The round ends with what it has. */
    public void stop() {
        stopping = true;
    }

    /** @param summary one row for the round instead of one per request */
    public void export(boolean summary) {
        StressCsv.Rows rows = summary ? StressCsv.Rows.LOADS : StressCsv.Rows.REQUESTS;
        FinishedRound last = requireNonNull(result.get());
        context.saveText(
                summary ? "load-test-summary.csv" : "load-test.csv",
                () -> out -> new StressCsv(out, rows).write(last.id, last.round));
    }

    public void saveReport() {
        FinishedRound last = requireNonNull(result.get());
        context.saveText("load-test.html", () -> loadExports.report(last.name, last.round, ReportStyle.css()));
    }

    ObservableList<String> destinations() {
        return destinations;
    }

    ObservableValue<Boolean> toUrl() {
        return destination.orElse(URL).map(URL::equals);
    }

    public ObservableValue<@Nullable RoundReport> shown() {
        return shown;
    }

    public ObservableValue<String> title() {
        return title.getReadOnlyProperty();
    }

    /** How the prompt file and the URL were understood. */
    ObservableValue<String> understood() {
        return understood.getReadOnlyProperty();
    }

    public ObservableValue<Boolean> running() {
        return running.getReadOnlyProperty();
    }

    ObservableValue<Boolean> canExport() {
        return result.isNotNull();
    }

    private void send(Map<String, String> values) {
        DeploymentKey watched = watchedByName.get(destination.get());
        SubmissionId id = toUrl().getValue() || watched != null ? null : SubmissionId.parse(destination.get());
        String name = toUrl().getValue() ? url.get().strip() : destination.get();
        String model = modelName.get().isBlank() ? null : modelName.get().strip();
        String trusted = SafeFiles.expandHome(caFile.get());
        stopping = false;
        running.set(true);
        title.set(name);
        understood.set("");
        result.set(null);
        shown.set(null);
        var _ = context.tasks()
                .run(
                        () -> {
                            LoadPlan plan =
                                    LoadPlan.read(values, id == null ? StressPlan.STANDARD : loadTests.stressPlan(id));
                            StressRunner.Listener listener = StressRunner.Listener.stopWhen(() -> stopping)
                                    .and(StressRunner.Listener.onNotes(this::note))
                                    .and(drawing(plan));
                            StressRound round = watched != null
                                    ? loadTests.stress(watched, plan, listener)
                                    : id == null
                                            ? loadTests.stress(
                                                    new ForeignServer.Location(
                                                            name, model, trusted.isEmpty() ? null : Path.of(trusted)),
                                                    plan,
                                                    listener)
                                            : loadTests.stress(id, plan, listener);
                            return new FinishedRound(id, name, round, RoundReport.of(round));
                        },
                        done -> {
                            running.set(false);
                            result.set(done);
                            shown.set(done.report);
                            title.set(done.id == null ? name : name + ", kept as round " + done.round.number());
                        },
                        failure -> {
                            running.set(false);
                            context.messages().error(failure);
                        });
    }

    private void note(String sentence) {
        context.tasks().ui().execute(() -> understood.set((understood.get() + " " + sentence).strip()));
    }

    /** Drawing takes cores from the test, so it happens twice a second at most. */
    private StressRunner.Listener drawing(LoadPlan plan) {
        var samples = new ArrayList<Sample>();
        var drawn = new AtomicInteger();
        var next = new AtomicReference<>(Instant.MIN);
        return batch -> {
            samples.addAll(batch);
            Instant now = context.clock().instant();
            if (RoundReport.outgrown(drawn.get(), samples.size()) && now.isAfter(next.get())) {
                drawn.set(samples.size());
                next.set(now.plusMillis(500));
                RoundReport report = RoundReport.of(
                        new StressRound(1, plan.planned(), plan.concurrency(), samples, null, Conditions.before(plan)));
                context.tasks().ui().execute(() -> shown.set(report));
            }
        };
    }
}
