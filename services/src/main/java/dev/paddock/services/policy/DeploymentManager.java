package dev.paddock.services.policy;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.evaluation.Evaluator;
import dev.paddock.model.evaluation.Role;
import dev.paddock.model.policy.Finding;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.policy.Review;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import dev.paddock.services.rating.Ratings;
import dev.paddock.services.submission.Actions;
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
        this.actions = new Actions(store, targets, Policy.ACTOR);
    }

    /** @param target null for the default */
    public String nameOf(@Nullable String target) {
        return targets.named(target).name();
    }

    public Policy policy(String target) {
        return store.read(tx -> tx.policies().of(targets.fullName(target)));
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
            tx.targets().requireWritable(name);
            tx.policies().save(name, policy);
            tx.activity()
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
                policy, tx.policies().subjects(target, policy.pool()), situation(tx, target, policy)));
    }

    /** Deciding and acting share one transaction, so two engines cannot both use up the cap. */
    public void enforce() {
        for (String target : targets.names()) {
            Policy policy = policy(target);
            if (policy.enabled()
                    && !store.read(tx -> tx.targets().readOnly()).contains(target)
                    && preview(target, policy).stream().anyMatch(Finding::due)) {
                store.update(tx -> {
                    if (tx.policies().of(target).equals(policy)) {
                        review(tx, target, policy).stream().filter(Finding::due).forEach(finding -> {
                            actions.apply(tx, finding.action(), finding.id(), finding.evidence());
                            if (finding.unsafe()) {
                                tx.policies().markUnsafe(finding.id());
                            }
                        });
                    }
                });
            }
        }
    }

    private static List<Finding> review(Transaction tx, String target, Policy policy) {
        return Review.of(policy, tx.policies().subjects(target, policy.pool()), situation(tx, target, policy));
    }

    private static Review.Situation situation(Transaction tx, String target, Policy policy) {
        boolean pinned = tx.ratings()
                .pin()
                .filter(pin -> tx.ratings().has(policy.pool(), pin.name()))
                .isPresent();
        Set<String> judges = Stream.of(Role.values())
                .flatMap(role -> tx.evaluators().find(role).map(Evaluator::submission).stream())
                .collect(Collectors.toSet());
        return new Review.Situation(pinned, judges, tx.policies().recentRemovals(target), tx.now());
    }
}
