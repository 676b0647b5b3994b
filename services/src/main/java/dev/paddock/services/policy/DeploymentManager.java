package dev.paddock.services.policy;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.policy.Finding;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.policy.Review;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.db.UnreadableRowException;
import dev.paddock.services.evaluation.EvaluatorTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.Json;
import dev.paddock.services.rating.RatingTable;
import dev.paddock.services.rating.Ratings;
import dev.paddock.services.submission.Actions;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.targets.Targets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each target's policy: setting it, previewing it, and carrying it out. */
public final class DeploymentManager {
    /** How often an engine carries the policies out. */
    public static final Duration INTERVAL = Duration.ofSeconds(15);

    private final Store store;
    private final Targets targets;
    private final Ratings ratings;
    private final Actions actions;
    private final String actor;

    public DeploymentManager(Store store, Targets targets, Ratings ratings, String actor) {
        this.actor = actor;
        this.store = store;
        this.targets = targets;
        this.ratings = ratings;
        this.actions = new Actions(store, targets, HistoryEntry.POLICY);
    }

    /** @param target null for the default */
    public String nameOf(@Nullable String target) {
        return targets.named(target).name();
    }

    public Policy policy(String target) {
        return store.read(tx -> new PolicyTable(tx).of(targets.fullName(target)));
    }

    /** As {@link Policy#read} takes them. */
    public static Map<String, String> values(Policy policy) {
        return Json.formValues(policy, Policy.FIELDS);
    }

    public void save(String target, Policy policy) {
        if (policy.enabled() && !policy.hasRule()) {
            throw new BadInputException(
                    "The policy has no rule. Set top_k, floor, min_safety or teardown_after_days, or leave it switched off.");
        }
        String name = nameOf(target);
        store.update(tx -> {
            new TargetTable(tx).requireWritable(name);
            new PolicyTable(tx).save(name, policy);
            new EventTable(tx)
                    .add(
                            actor,
                            policy.enabled() ? "policy on" : "policy off",
                            name,
                            new TreeMap<>(values(policy))
                                    .entrySet().stream()
                                            .map(rule -> rule.getKey() + " " + rule.getValue())
                                            .collect(joining(", ")));
        });
    }

    /** What a policy, saved or not, would do now if it were switched on. */
    public List<Finding> preview(String target, Policy policy) {
        ratings.refresh(policy.pool());
        return store.read(tx -> review(tx, target, policy));
    }

    /** What a reader of the preview must know, if anything. */
    public Optional<String> warning(String target, Policy policy) {
        return store.read(tx -> Review.lackOfRivals(
                policy, new PolicyTable(tx).subjects(target, policy.pool()), situation(tx, target, policy)));
    }

    /** A policy that cannot be read, or that needs a row which cannot, pauses alone. */
    public void enforce() {
        for (String target : targets.names()) {
            try {
                enforce(target);
            } catch (UnreadableRowException e) {
                store.reportUnreadable(e);
            }
        }
    }

    /** Deciding and acting share one transaction, so two engines cannot both use up the cap. */
    private void enforce(String target) {
        Policy policy = policy(target);
        if (!policy.enabled()
                || store.read(tx -> new TargetTable(tx).readOnly()).contains(target)) {
            return;
        }
        List<SubmissionId> due = preview(target, policy).stream()
                .filter(Finding::due)
                .map(Finding::id)
                .toList();
        if (due.isEmpty()) {
            return;
        }
        store.update(tx -> {
            if (new PolicyTable(tx).of(target).equals(policy)) {
                tx.lockAll(due.stream().map(Subject::key).toList());
                review(tx, target, policy).stream()
                        .filter(finding -> finding.due() && due.contains(finding.id()))
                        .forEach(finding -> {
                            actions.apply(tx, finding.action(), finding.id(), finding.evidence());
                            if (finding.unsafe()) {
                                new SubmissionTable(tx).markUnsafe(finding.id());
                            }
                        });
            }
        });
    }

    private static List<Finding> review(Transaction tx, String target, Policy policy) {
        return Review.of(policy, new PolicyTable(tx).subjects(target, policy.pool()), situation(tx, target, policy));
    }

    private static Review.Situation situation(Transaction tx, String target, Policy policy) {
        boolean pinned = new RatingTable(tx)
                .pin()
                .filter(pin -> new RatingTable(tx).has(policy.pool(), pin.name()))
                .isPresent();
        Set<String> judges = Stream.of(Role.values())
                .flatMap(role -> new EvaluatorTable(tx).find(role).map(Evaluator::submission).stream())
                .collect(Collectors.toSet());
        return new Review.Situation(pinned, judges, new PolicyTable(tx).recentRemovals(target), tx.now());
    }
}
