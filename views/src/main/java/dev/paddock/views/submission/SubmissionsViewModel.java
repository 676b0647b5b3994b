package dev.paddock.views.submission;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.Facet;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.submission.Submissions;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.Remembered;
import dev.paddock.views.context.ViewContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** One page of submissions, filtered and sorted by the store, and which of them are selected. */
public final class SubmissionsViewModel {
    static final int PAGE_SIZE = 100;
    private static final String DESCENDING = "submissions.descending";

    private final ViewContext context;
    private final Submissions submissions;
    private final Live<Submissions.Page> live;
    private final StringProperty filter;
    private final ObjectProperty<@Nullable Status> status;
    private final ObjectProperty<SubmissionQuery.@Nullable Sort> sort;
    private final ObservableList<SubmissionRow> rows = FXCollections.observableArrayList();
    private final ReadOnlyObjectWrapper<Map<Status, Integer>> counts = new ReadOnlyObjectWrapper<>(Map.of());
    private final ReadOnlyObjectWrapper<Paging> paging = new ReadOnlyObjectWrapper<>(new Paging(0, 0));
    private final ReadOnlyObjectWrapper<List<SubmissionId>> selected = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyBooleanWrapper workspaceEmpty = new ReadOnlyBooleanWrapper();
    private SubmissionQuery query = SubmissionQuery.ALL.page(0, PAGE_SIZE);
    private boolean replacingRows;
    private final ObservableValue<Instant> coarseNow;

    public record Paging(int offset, int total) {
        public boolean hasPrevious() {
            return offset > 0;
        }

        public boolean hasNext() {
            return offset + PAGE_SIZE < total;
        }

        public String describe() {
            return String.format(Locale.ROOT, "%,d–%,d of %,d", offset + 1, Math.min(total, offset + PAGE_SIZE), total);
        }
    }

    public SubmissionsViewModel(ViewContext context, Submissions submissions) {
        this.submissions = submissions;
        this.context = context;
        coarseNow = context.nowEvery(Duration.ofSeconds(20));
        this.live = new Live<>(context.tasks(), this::accept);
        Remembered remembered = context.remembered();
        filter = remembered.text("submissions.filter", "");
        status = remembered.choice("submissions.status", Status.class, null);
        sort = remembered.choice("submissions.sort", SubmissionQuery.Sort.class, null);
        query = query.matching(filter.get(), status.get())
                .on(context.scopedTarget())
                .sortedBy(
                        requireNonNullElse(sort.get(), query.sort()),
                        Boolean.parseBoolean(remembered.text(DESCENDING, "true").get()));
        filter.subscribe((_, text) -> load(query.matching(text, status.get())));
        status.subscribe((_, chosen) -> load(query.matching(filter.get(), chosen)));
        context.scope().subscribe((_, _) -> {
            // What is selected may be on a target that is now out of sight.
            selected.set(selected.get().stream()
                    .filter(id -> context.scopedTarget() == null
                            || listed(id)
                                    .filter(state ->
                                            context.inScope(state.submission().target()))
                                    .isPresent())
                    .toList());
            load(query.on(context.scopedTarget()));
        });
        context.changes().on(live::refresh, Topic.STATE, Topic.RATINGS);

        load(query);
    }

    public void sortBy(SubmissionQuery.Sort column, boolean descending) {
        if (column != query.sort() || descending != query.descending()) {
            sort.set(column);
            context.remembered().set(DESCENDING, descending);
            load(query.sortedBy(column, descending));
        }
    }

    SubmissionQuery query() {
        return query;
    }

    /** Their titles, with commas between. */
    StringProperty hiddenColumns() {
        return context.remembered().text("submissions.hidden", "Model,Size,Quantization");
    }

    /** @param step 1 for the next page, -1 for the previous */
    void turnPage(int step) {
        load(query.page(Math.max(0, query.offset() + step * PAGE_SIZE), PAGE_SIZE));
    }

    /** The user's choice. What a table reports while its rows are being replaced is not that, and is ignored. */
    public void select(List<SubmissionId> ids) {
        if (!replacingRows) {
            selected.set(List.copyOf(ids));
        }
    }

    /** Selects a submission, lifts any filter that would hide it, and turns to its page. */
    public void reveal(SubmissionId id) {
        clearFilters();
        select(List.of(id));
        SubmissionQuery asked = query;
        context.attempt(() -> submissions.position(id, asked), row -> {
            if (query.equals(asked) && selected.get().equals(List.of(id))) {
                row.ifPresentOrElse(at -> load(asked.page(at - at % PAGE_SIZE, PAGE_SIZE)), () -> {
                    if (asked.target() != null) {
                        context.scope().set("");
                        reveal(id);
                    }
                });
            }
        });
    }

    public void clearFilters() {
        filter.set("");
        status.set(null);
    }

    /** Reads the values to filter by, when a menu needs them. */
    void facets(Consumer<Map<Facet, List<String>>> use) {
        context.attempt(submissions::facets, use);
    }

    boolean filtersBy(Facet facet, String value) {
        return List.of(filter.get().split("\\s+", -1)).contains(facet.word(value));
    }

    /** Puts the facet's word into the filter in place of any other of that facet, or takes it out again. */
    void toggle(Facet facet, String value) {
        boolean had = filtersBy(facet, value);
        filter.set(Stream.concat(
                        Stream.of(filter.get().split("\\s+", -1))
                                .filter(word -> !word.isEmpty()
                                        && Facet.parse(word)
                                                .filter(found -> found.getKey() == facet)
                                                .isEmpty()),
                        Stream.of(facet.word(value)).filter(_ -> !had))
                .collect(joining(" ")));
    }

    public StringProperty filter() {
        return filter;
    }

    /** Null for all. */
    public ObjectProperty<@Nullable Status> status() {
        return status;
    }

    public ObservableList<SubmissionRow> rows() {
        return rows;
    }

    /** Empty unless it is on this page. */
    public Optional<SubmissionState> listed(SubmissionId id) {
        return rows.stream()
                .filter(row -> row.id().equals(id))
                .findFirst()
                .map(row -> row.state().getValue());
    }

    /** How many match the filter text and have this status; with null, any status. */
    public ObservableValue<Integer> count(@Nullable Status of) {
        return counts.map(all -> count(all, of));
    }

    ReadOnlyObjectProperty<Paging> paging() {
        return paging.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<List<SubmissionId>> selected() {
        return selected.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty workspaceEmpty() {
        return workspaceEmpty.getReadOnlyProperty();
    }

    public ObservableValue<Instant> now() {
        return coarseNow;
    }

    public Live<?> live() {
        return live;
    }

    private void load(SubmissionQuery next) {
        query = next;
        live.show(() -> submissions.page(next));
    }

    private void accept(Submissions.Page page) {
        if (page.rows().isEmpty() && query.offset() > 0) {
            turnPage(-1);
            return;
        }
        boolean first = counts.get().isEmpty() && selected.get().isEmpty();
        counts.set(page.counts());
        paging.set(new Paging(query.offset(), count(page.counts(), query.status())));
        workspaceEmpty.set(page.counts().isEmpty() && query.text().isBlank() && query.target() == null);
        replaceRows(page.rows());
        List<SubmissionId> visible = rows.stream().map(SubmissionRow::id).toList();
        if (first && !visible.isEmpty()) {
            select(List.of(visible.getFirst()));
        } else if (selected.get().size() > 1) {
            // One submission stays open when it leaves the filter, but a bulk action must not reach unseen rows.
            select(selected.get().stream().filter(visible::contains).toList());
        }
    }

    private void replaceRows(List<SubmissionState> states) {
        Map<SubmissionId, SubmissionRow> known = rows.stream().collect(Collectors.toMap(SubmissionRow::id, row -> row));
        var next = new ArrayList<SubmissionRow>();
        for (SubmissionState state : states) {
            SubmissionRow row = known.computeIfAbsent(state.id(), _ -> new SubmissionRow(state));
            row.update(state);
            next.add(row);
        }
        if (!next.equals(rows)) {
            replacingRows = true;
            rows.setAll(next);
            replacingRows = false;
        }
    }

    private static int count(Map<Status, Integer> counts, @Nullable Status of) {
        return of == null ? counts.values().stream().mapToInt(Integer::intValue).sum() : counts.getOrDefault(of, 0);
    }
}
