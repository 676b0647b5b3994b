package dev.paddock.model.pages;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.ModelFacts;
import dev.paddock.model.submission.Reported;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.text.Digests;
import dev.paddock.model.text.PythonLiteral;
import dev.paddock.model.text.Units;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page as a submission's record.
 *
 * @param submission created at its page's timestamp or, with none, when it was imported
 * @param rating null unless the page reports one
 * @param digest of its content, however it was saved
 */
public record ImportedPage(
        Submission submission,
        PageTimeline timeline,
        @Nullable Rating rating,
        String digest) {
    private static final List<String> EXPECTED =
            List.of("status", "timestamp", "model_repo", "generation_params", "formatter");
    private static final List<String> LITERALS = List.of("generation_params", "formatter", "latencies", "gpu_counts");
    private static final List<String> NUMBERS =
            List.of("num_battles", "num_wins", "celo_rating", "model_num_parameters", "throughput_3p7s");

    /** What the platform prints for a model that never lost. For one that never won it prints 0. */
    private static final double UNDEFEATED = 9999;

    /** @throws BadInputException in words that follow the file's name */
    public static ImportedPage read(String text, Instant now) {
        Page page = Page.parse(text);
        SubmissionId id = id(page);
        PageTimeline timeline = PageTimeline.of(id, page.log());
        var said = new Reported(page.fields(), List.of());
        var reported = new Reported(page.fields(), notes(page, said, timeline));
        String word = said.text("status").orElse("").toLowerCase(Locale.ROOT);
        // Protection hides the status underneath, which the log may still tell.
        Status status = Stream.concat(
                        Stream.of(word), timeline.history().reversed().stream().map(HistoryEntry::event))
                .flatMap(event -> statusNamed(event).stream())
                .findFirst()
                .orElse(word.equals("protected") ? Status.DEPLOYED : Status.INACTIVE);
        Problem problem = timeline.runs().reversed().stream()
                .map(Run::problem)
                .filter(Objects::nonNull)
                .findFirst()
                .filter(_ -> status == Status.FAILED)
                .orElse(null);
        ModelFacts facts = said.number("model_num_parameters")
                .map(count -> new ModelFacts(
                        said.text("model_architecture").orElse(Units.MISSING), count.longValue(), null, null))
                .orElse(null);
        var submission = new Submission(
                id,
                TargetId.IMPORTED,
                PageSpec.of(said, timeline),
                status,
                word.equals("protected"),
                said.timestamp().orElse(now),
                facts,
                null,
                problem,
                reported,
                null);
        return new ImportedPage(
                submission,
                timeline,
                rating(id, said).orElse(null),
                Digests.sha256(Page.head(page.fields()) + page.hasLog() + String.join("\n", page.log())));
    }

    public List<String> notes() {
        return requireNonNull(submission.reported()).notes();
    }

    private static SubmissionId id(Page page) {
        String id = page.fields().getOrDefault(Page.ID, "");
        try {
            return SubmissionId.parse(id.toLowerCase(Locale.ROOT));
        } catch (BadInputException e) {
            throw new BadInputException("has the submission_id " + Fields.quote(id)
                    + ", which ends neither in _v and a version, nor in a date. Only such pages can be imported.");
        }
    }

    private static Optional<Status> statusNamed(String word) {
        return Stream.of(Status.values())
                .filter(status -> Units.word(status).equals(word))
                .findFirst();
    }

    private static Optional<Rating> rating(SubmissionId id, Reported page) {
        return page.number("celo_rating")
                .filter(elo -> elo != 0 && elo != UNDEFEATED)
                .flatMap(elo -> page.number("num_battles")
                        .filter(battles -> battles >= 1)
                        .flatMap(battles -> page.number("num_wins")
                                // A tie is half a win, and a page does not count its ties.
                                .map(wins -> new Rating(
                                        id.toString(),
                                        elo,
                                        0,
                                        battles.longValue(),
                                        wins.longValue(),
                                        wins % 1 == 0 ? 0 : 1,
                                        1,
                                        Rating.Caveat.REPORTED))));
    }

    private static List<String> notes(Page page, Reported said, PageTimeline timeline) {
        var notes = new ArrayList<String>();
        if (!said.hasWeights()) {
            notes.add((said.members().isEmpty()
                            ? "It is no model"
                            : "It is a blend of " + String.join(", ", said.members()))
                    + ", so it cannot be resubmitted.");
        }
        List<String> missing = (said.hasWeights() ? EXPECTED : List.of("status", "timestamp"))
                .stream().filter(key -> said.value(key) == null).toList();
        if (!missing.isEmpty()) {
            notes.add("The page has no " + String.join(", ", missing) + ".");
        }
        LITERALS.forEach(key -> said.text(key).ifPresent(text -> {
            try {
                PythonLiteral.parse(text);
            } catch (BadInputException e) {
                notes.add(key + " is kept as text, because " + e.getMessage() + ".");
            }
        }));
        NUMBERS.stream()
                .filter(key -> said.value(key) instanceof String)
                .forEach(key -> notes.add(key + " is kept as text, because it is no plain number."));
        if (said.value("timestamp") != null && said.timestamp().isEmpty()) {
            notes.add("timestamp is kept as text, because it is no ISO time.");
        }
        said.number("celo_rating")
                .filter(elo -> elo == 0 || elo == UNDEFEATED)
                .ifPresent(elo -> notes.add("A celo_rating of " + Units.plain(elo)
                        + " means that the platform had no rating, so it is not ranked."));
        String status = said.text("status").orElse("").toLowerCase(Locale.ROOT);
        if (!status.isEmpty()
                && !status.equals("protected")
                && statusNamed(status).isEmpty()) {
            notes.add("Paddock does not know the status " + Fields.quote(status) + ".");
        }
        gapInLog(page, status, timeline).filter(_ -> said.hasWeights()).ifPresent(notes::add);
        timeline.rounds()
                .forEach(round -> round.disagreement()
                        .ifPresent(why -> notes.add("Stress round " + round.number() + ": " + why)));
        return notes;
    }

    private static Optional<String> gapInLog(Page page, String status, PageTimeline timeline) {
        if (page.log().isEmpty()) {
            return Optional.of(page.hasLog() ? "Its log is missing." : "The page is cut off before its log.");
        }
        boolean reachesStatus = timeline.history().isEmpty()
                ? status.equals("pending")
                : timeline.history().getLast().event().equals(status);
        if (reachesStatus) {
            return Optional.empty();
        }
        String place = timeline.runs().isEmpty()
                ? ""
                : ", " + (timeline.runs().getLast().state() == RunState.UNFINISHED ? "inside " : "after ")
                        + timeline.runs().getLast().stages().getLast().name();
        return Optional.of("The log ends" + place + (place.isEmpty() ? "" : ",") + " before the submission becomes "
                + (status.isEmpty() ? "what it is" : status) + ". The page may be cut off.");
    }
}
