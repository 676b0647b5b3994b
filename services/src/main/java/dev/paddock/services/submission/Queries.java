package dev.paddock.services.submission;

import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.load.RoundHeading;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.logs.LogOutline;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Listing;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.Pause;
import dev.paddock.services.logs.LogIndex;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reading the store. Each answer comes from one snapshot. */
public final class Queries {
    private static final int LOG_PAGE = 5000;

    /** @param counts of each status, among all that match the query's text */
    public record Page(List<SubmissionState> rows, Map<Status, Integer> counts) {}

    private final Store store;

    public Queries(Store store) {
        this.store = store;
    }

    public Instant now() {
        return store.now();
    }

    public SubmissionState state(SubmissionId id) {
        return store.read(tx -> tx.search().state(id));
    }

    public Page page(SubmissionQuery query) {
        return store.read(
                tx -> new Page(tx.search().page(query, null), tx.search().counts(query.text())));
    }

    /** The row that a submission has in a query's order, without its filters. */
    public int position(SubmissionId id, SubmissionQuery query) {
        return store.read(tx -> tx.search().position(id, query));
    }

    public List<Listing> listing(String text) {
        return store.read(tx -> tx.search().listing(text));
    }

    /** Those that have a server or an open run. */
    public List<SubmissionState> active() {
        return store.read(tx -> tx.search().active());
    }

    public List<HistoryEntry> history(SubmissionId id) {
        return store.read(tx -> tx.history().of(id));
    }

    public List<StressRound> stressRounds(SubmissionId id) {
        return store.read(tx -> tx.stress().of(id));
    }

    public List<RoundHeading> roundHeadings(SubmissionId id) {
        return store.read(tx -> tx.stress().headings(id));
    }

    public StressRound stressRound(SubmissionId id, int number) {
        return store.read(tx -> tx.stress().get(id, number));
    }

    /** @throws BadInputException for an unknown submission or round */
    public List<Side> sides(List<Side.Choice> choices) {
        return store.read(tx -> choices.stream()
                .map(choice -> {
                    SubmissionState state = tx.search().state(choice.id());
                    List<RoundHeading> rounds =
                            tx.stress().headings(choice.id()).reversed();
                    Optional<Integer> number = Optional.ofNullable(choice.round())
                            .or(() -> Stream.concat(rounds.stream().filter(RoundHeading::complete), rounds.stream())
                                    .findFirst()
                                    .map(RoundHeading::number));
                    return new Side(
                            state,
                            number.map(round -> tx.stress().get(choice.id(), round))
                                    .orElse(null));
                })
                .toList());
    }

    /** The latest earlier version of the same model that has a stress round. */
    public Optional<SubmissionId> previousVersion(SubmissionId id) {
        return store.read(tx -> tx.stress().submissions()).stream()
                .filter(other -> other.stem().equals(id.stem()) && other.version() < id.version())
                .max(Comparator.comparingInt(SubmissionId::version));
    }

    public long logLength(SubmissionId id) {
        return store.read(tx -> tx.logs().length(id));
    }

    /**
     * Hands over every line that follows line {@code after}, holding only a page of them in memory at a time.
     *
     * @return the number of the last line, to go on from
     */
    public long readLog(SubmissionId id, long after, Consumer<LogLine> reader) {
        for (long position = after; ; ) {
            Pause.checkCancelled();
            List<LogLine> lines = logPage(id, position, LOG_PAGE);
            lines.forEach(reader);
            position = lines.isEmpty() ? position : lines.getLast().sequence();
            if (lines.size() < LOG_PAGE) {
                return position;
            }
        }
    }

    /** Up to {@code limit} of the lines that follow line {@code after}. */
    public List<LogLine> logPage(SubmissionId id, long after, int limit) {
        var lines = new ArrayList<LogLine>();
        store.read(tx -> {
            long first = Math.max(after + 1, tx.logs().beginning(id));
            return tx.logs().scan(id, first, first + limit - 1, lines::add);
        });
        return lines;
    }

    /** Reads nothing yet. */
    public LogIndex log(SubmissionId id, LogFilter filter) {
        return new LogIndex(store, id, filter);
    }

    public LogOutline logOutline(SubmissionId id) {
        return store.read(tx -> tx.logs().outline(id));
    }

    /** The line at which its failed run says why; empty if no failure stands. */
    public Optional<Long> causeLine(SubmissionId id) {
        return store.read(tx -> tx.search().state(id).failedRun().flatMap(tx.logs()::lastError));
    }

    /** @param developer null for everyone's */
    public List<SubmissionState> submissionsOf(SubmissionQuery query, @Nullable String developer) {
        return store.read(tx -> tx.search().page(query, developer));
    }

    /** Without imported pages. */
    public Map<Status, Long> ownCounts() {
        return store.read(tx -> tx.search().ownCounts());
    }
}
