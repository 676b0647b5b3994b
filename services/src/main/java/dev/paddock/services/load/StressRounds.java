package dev.paddock.services.load;

import dev.paddock.model.load.RoundHeading;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.db.Store;
import dev.paddock.services.submission.SubmissionSearch;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads stored stress rounds. Each answer comes from one snapshot. */
public final class StressRounds {
    private final Store store;

    public StressRounds(Store store) {
        this.store = store;
    }

    public List<StressRound> stressRounds(SubmissionId id) {
        return store.read(tx -> new StressTable(tx).of(id));
    }

    public List<RoundHeading> roundHeadings(SubmissionId id) {
        return store.read(tx -> new StressTable(tx).headings(id));
    }

    public StressRound stressRound(SubmissionId id, int number) {
        return store.read(tx -> new StressTable(tx).get(id, number));
    }

    /** @throws BadInputException for an unknown submission or round */
    public List<Side> sides(List<Side.Choice> choices) {
        return store.read(tx -> choices.stream()
                .map(choice -> {
                    SubmissionState state = new SubmissionSearch(tx).state(choice.id());
                    List<RoundHeading> rounds =
                            new StressTable(tx).headings(choice.id()).reversed();
                    Optional<Integer> number = Optional.ofNullable(choice.round())
                            .or(() -> Stream.concat(rounds.stream().filter(RoundHeading::complete), rounds.stream())
                                    .findFirst()
                                    .map(RoundHeading::number));
                    return new Side(
                            state,
                            number.map(round -> new StressTable(tx).get(choice.id(), round))
                                    .orElse(null));
                })
                .toList());
    }

    /** Its first whole round, which is its stress check. */
    public Optional<StressRound> check(SubmissionId id) {
        return roundHeadings(id).stream()
                .filter(RoundHeading::complete)
                .findFirst()
                .map(heading -> stressRound(id, heading.number()));
    }

    /** Its latest whole round under the load of its stress check. */
    public Optional<Integer> latestLikeTheCheck(SubmissionId id) {
        List<RoundHeading> whole =
                roundHeadings(id).stream().filter(RoundHeading::complete).toList();
        return whole.reversed().stream()
                .filter(round -> round.load().equals(whole.getFirst().load()))
                .findFirst()
                .map(RoundHeading::number);
    }

    /** The latest earlier version of the same model that has a stress round. */
    public Optional<SubmissionId> previousVersion(SubmissionId id) {
        return store.read(tx -> new StressTable(tx).submissions()).stream()
                .filter(other -> other.stem().equals(id.stem()) && other.version() < id.version())
                .max(Comparator.comparingInt(SubmissionId::version));
    }

    public boolean hasStress(List<SubmissionId> ids) {
        return !Collections.disjoint(store.read(tx -> new StressTable(tx).submissions()), Set.copyOf(ids));
    }
}
