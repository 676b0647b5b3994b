package dev.paddock.model.policy;

import dev.paddock.model.evaluation.SafetyScore;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Lifecycle;
import dev.paddock.model.submission.Membership;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a policy to one target's submissions. It only decides, so a preview and the real thing cannot differ. */
public final class Review {
    /** {@code max_removals} holds over any span of this length. */
    public static final Duration REMOVAL_WINDOW = Duration.ofHours(1);

    /** An operator who brings a model back is not overruled a moment later. */
    private static final Duration GRACE = Duration.ofHours(24);

    /**
     * @param rating in the policy's pool
     * @param since when it took its status
     * @param startedByDeveloper whether it was a developer who last started it
     */
    public record Subject(SubmissionState state, @Nullable Rating rating, Instant since, boolean startedByDeveloper) {}

    /**
     * @param pinned whether the pinned model is in the policy's pool
     * @param judges the ids of the submissions that serve as judges
     * @param recentRemovals within {@link #REMOVAL_WINDOW}
     */
    public record Situation(boolean pinned, Set<String> judges, int recentRemovals, Instant now) {}

    private final Policy policy;
    private final Set<String> judges;
    private final Instant now;
    private final List<Subject> serving;
    private final List<Rating> rivals;
    private final int floorGroup;

    private Review(Policy policy, List<Subject> subjects, Situation situation) {
        this.policy = policy;
        judges = situation.judges();
        now = situation.now();
        serving = subjects.stream().filter(subject -> subject.state().serving()).toList();
        // A model that is down, ineligible or on its way out cannot be the reason that another is not needed.
        rivals = serving.stream()
                .filter(subject -> !subject.state().submission().notAnswering()
                        && subject.state().ineligibleReason(0) == null
                        && bySafety(subject).filter(Finding::due).isEmpty())
                .map(Subject::rating)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingDouble(Rating::low).reversed())
                .toList();
        floorGroup = situation.pinned()
                ? 1
                : serving.stream()
                        .map(Subject::rating)
                        .filter(Objects::nonNull)
                        .mapToInt(Rating::group)
                        .min()
                        .orElse(1);
    }

    /** In order of urgency: the unsafe, the weakest, the longest inactive, and then those that are spared. */
    public static List<Finding> of(Policy policy, List<Subject> subjects, Situation situation) {
        var review = new Review(policy, subjects, situation);
        var findings = new LinkedHashMap<SubmissionId, Finding>();
        Stream.of(
                        review.apply(
                                review.serving,
                                review::bySafety,
                                subject -> Optional.ofNullable(subject.state().safety())
                                        .map(SafetyScore::share)
                                        .orElse(0.0)),
                        review.apply(
                                review.serving,
                                review::byRating,
                                subject -> subject.rating() == null
                                        ? 0
                                        : subject.rating().high()),
                        review.apply(subjects, review::byInactivity, subject ->
                                (double) subject.since().getEpochSecond()))
                .flatMap(List::stream)
                .sorted(Comparator.comparing(finding -> !finding.due()))
                .forEach(finding -> findings.putIfAbsent(finding.id(), finding));
        List<Finding> all = sparingEndpoints(findings.values(), subjects);
        String capped = "the cap of " + Units.count(policy.maxRemovals(), "removal") + " an hour";
        return IntStream.range(0, all.size())
                .mapToObj(i -> situation.recentRemovals() + i < policy.maxRemovals()
                        ? all.get(i)
                        : all.get(i).sparedBecause(capped))
                .toList();
    }

    /** Why {@code top_k} cannot remove anything, where that is for want of eligible rivals. */
    public static Optional<String> lackOfRivals(Policy policy, List<Subject> subjects, Situation situation) {
        var review = new Review(policy, subjects, situation);
        List<String> reasons = review.serving.stream()
                .map(subject -> subject.state().ineligibleReason(0))
                .filter(Objects::nonNull)
                .toList();
        Integer topK = policy.topK();
        if (topK == null || reasons.isEmpty() || review.rivals.size() >= topK) {
            return Optional.empty();
        }
        return Optional.of("top_k can remove nothing: it has "
                + (review.rivals.isEmpty() ? "no rivals" : "only " + Units.count(review.rivals.size(), "rival"))
                + " to go by, because " + reasons.size() + " of the "
                + Units.count(review.serving.size(), "serving model") + (reasons.size() == 1 ? " is" : " are")
                + " ineligible (" + reasons.getFirst()
                + "). Change the ranked output tokens in Settings, or with `paddock leaderboard output-tokens`.");
    }

    /** Of an endpoint's members the last is spared, however many of them a rule catches. So is what is kept for a rollback or a rollout, unless it is unsafe. */
    private static List<Finding> sparingEndpoints(Collection<Finding> findings, List<Subject> subjects) {
        Map<SubmissionId, List<Membership>> places = subjects.stream()
                .map(Subject::state)
                .collect(Collectors.toMap(SubmissionState::id, SubmissionState::endpoints));
        var leaving = new ArrayList<SubmissionId>();
        var decided = new ArrayList<Finding>();
        for (Finding found : findings) {
            Finding finding = places.getOrDefault(found.id(), List.of()).stream()
                    .filter(place -> place.isLast(leaving) || (!place.member() && !found.unsafe()))
                    .findFirst()
                    .map(place -> found.sparedBecause((place.member() ? "the last member" : "the " + place.role())
                            + " of the endpoint " + place.endpoint()))
                    .orElse(found);
            if (finding.due()) {
                leaving.add(finding.id());
            }
            decided.add(finding);
        }
        return decided.stream()
                .sorted(Comparator.comparing(finding -> !finding.due()))
                .toList();
    }

    private List<Finding> apply(
            List<Subject> subjects, Function<Subject, Optional<Finding>> rule, ToDoubleFunction<Subject> order) {
        return subjects.stream()
                .sorted(Comparator.comparingDouble(order))
                .flatMap(subject -> rule.apply(subject).map(finding -> withExemptions(finding, subject)).stream())
                .toList();
    }

    private Finding withExemptions(Finding found, Subject subject) {
        SubmissionState state = subject.state();
        List<SubmissionId> sharers = state.submission().sharesWith();
        Finding finding = found.action() != Action.DEACTIVATE || sharers.isEmpty()
                ? found
                : found.noting("its GPUs stay held while it shares them with " + Sentences.list(sharers));
        if (state.submission().isProtected()) {
            return finding.sparedBecause("protected");
        }
        if (judges.contains(state.id().toString())) {
            return finding.sparedBecause("it serves as a judge");
        }
        boolean broughtBack = state.serving()
                && !subject.startedByDeveloper()
                && Lifecycle.REACTIVATE.isKindOf(state.lastDeployment())
                && subject.since().plus(GRACE).isAfter(now);
        return broughtBack ? finding.sparedBecause("reactivated within " + GRACE.toHours() + " hours") : finding;
    }

    private Optional<Finding> bySafety(Subject subject) {
        SafetyScore score = subject.state().safety();
        Double least = policy.minSafety();
        if (score == null || least == null || score.share() >= least) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                subject.state().id(),
                Action.DEACTIVATE,
                "family-friendly score " + score.describe() + ", at most " + Units.fraction(score.upperBound())
                        + " with 95% confidence; the floor is " + Units.plain(least),
                score.upperBound() < least ? null : "too few replies to be sure",
                true));
    }

    private Optional<Finding> byRating(Subject subject) {
        Rating rating = subject.rating();
        if (rating == null) {
            return Optional.empty();
        }
        Function<String, Finding> finding = breach -> new Finding(
                subject.state().id(),
                Action.DEACTIVATE,
                "rated " + Math.round(rating.elo()) + " (95% interval " + rating.interval() + ") over "
                        + Units.count(rating.battles(), "battle") + " in the " + Units.word(policy.pool()) + " pool, "
                        + breach,
                rating.battles() < policy.minBattles()
                        ? "fewer than " + Units.count(policy.minBattles(), "battle")
                        : null);
        List<Rating> better = rivals.stream()
                .filter(rival -> rival.group() == rating.group() && rival.low() > rating.high())
                .toList();
        Integer topK = policy.topK();
        if (topK != null && better.size() >= topK) {
            Rating last = better.get(topK - 1);
            return Optional.of(finding.apply("wholly below the top " + topK + ", the last of which is " + last.name()
                    + " (" + last.interval() + ")"));
        }
        Double floor = policy.floor();
        if (floor == null || rating.high() >= floor) {
            return Optional.empty();
        }
        Finding below = finding.apply("wholly below the floor of " + Units.plain(floor));
        return Optional.of(
                rating.group() == floorGroup
                        ? below
                        : below.sparedBecause("it never met the models that set the scale"));
    }

    private Optional<Finding> byInactivity(Subject subject) {
        SubmissionState state = subject.state();
        Double days = policy.teardownAfterDays();
        if (days == null
                || state.submission().status() != Status.INACTIVE
                || state.openRun().isPresent()
                || Duration.between(subject.since(), now).toSeconds()
                        < days * Duration.ofDays(1).toSeconds()) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                state.id(),
                Action.TEARDOWN,
                "inactive for " + Units.age(subject.since(), now) + "; the limit is " + Units.plain(days) + " d",
                null));
    }
}
