package dev.paddock.services.access;

import dev.paddock.model.access.Token;
import dev.paddock.model.fields.Documents;
import dev.paddock.model.problem.ForbiddenException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.text.Digests;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Json;
import dev.paddock.services.submission.Actions;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.SubmissionTable;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.targets.Targets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Submissions, as the holder of a token may use them. A developer's limits are all here. */
public final class ApiSubmissions {
    /** @param created false if the idempotency key had been used for the same request */
    public record Submitted(SubmissionId id, boolean created) {}

    private final Store store;
    private final Targets targets;

    public ApiSubmissions(Store store, Targets targets) {
        this.store = store;
        this.targets = targets;
    }

    /** Another developer's reads as one that does not exist. */
    public SubmissionState state(Token token, SubmissionId id) {
        SubmissionState state = store.read(tx -> new SubmissionSearch(tx).state(id));
        if (token.onlyDeveloper() != null
                && !token.name().equals(state.submission().spec().developerUid())) {
            throw SubmissionTable.unknown(id);
        }
        return state;
    }

    /** @param target null for the token's, or else the default */
    public Submitted submit(Token token, Map<?, ?> document, @Nullable String target, @Nullable String idempotencyKey) {
        Map<String, Object> spec = Documents.overlay(Map.of("developer_uid", token.name()), document);
        String digest = Digests.sha256(target + Json.write(new TreeMap<>(Documents.flatten(spec))));
        // A retry must get its answer even if the target, the quota or the rules have changed since.
        Function<Transaction, Optional<Submitted>> earlier = tx -> Optional.ofNullable(idempotencyKey)
                .flatMap(key -> new SubmissionTable(tx).createdWith(token.actor(), key, digest))
                .map(id -> new Submitted(id, false));
        return store.read(earlier).orElseGet(() -> {
            var submitter = new Submitter(store, targets, token.actor());
            Submitter.Draft draft =
                    submitter.draft(spec, token.onlyDeveloper() == null ? target : allowedTarget(token, spec, target));
            return store.write(tx -> earlier.apply(tx).orElseGet(() -> {
                if (token.onlyDeveloper() != null && new SubmissionSearch(tx).heldBy(token.name()) >= token.quota()) {
                    throw new ForbiddenException("Your quota is " + Units.count(token.quota(), "submission")
                            + " that are not torn down. Tear one down, or ask for a larger quota.");
                }
                SubmissionId id = submitter.create(tx, draft, "submitted");
                Optional.ofNullable(idempotencyKey)
                        .ifPresent(key -> new SubmissionTable(tx).rememberKey(token.actor(), key, digest, id));
                return new Submitted(id, true);
            }));
        });
    }

    public SubmissionState act(Token token, Action action, SubmissionId id, @Nullable String reason) {
        // To a script, redeploying is one thing, whether the model failed or was deactivated.
        boolean failed = state(token, id).submission().status() == Status.FAILED;
        new Actions(store, targets, token.actor(), token.onlyDeveloper() != null)
                .apply(action == Action.REACTIVATE && failed ? Action.RETRY : action, List.of(id), reason);
        return state(token, id);
    }

    /** Comes before every other check, which could tell a developer what exists on the engine's computer. */
    private String allowedTarget(Token token, Map<String, Object> document, @Nullable String asked) {
        Spec spec = SpecReader.read(document, (_, _) -> {});
        String allowed = targets.named(token.target()).name();
        if (spec.fromFolder()) {
            throw new ForbiddenException("A developer cannot name a folder. Give a Hub repository as model_repo.");
        }
        if (spec.trustQuantized()) {
            throw new ForbiddenException("A developer cannot set trust_quantized. Leave it out.");
        }
        requireAllowed(token, spec.serving());
        if (!token.name().equals(spec.developerUid())) {
            throw new ForbiddenException("This token submits as " + token.name() + ". Leave developer_uid out.");
        }
        if (asked != null && !targets.fullName(asked).equals(allowed)) {
            throw new ForbiddenException("This token submits to " + allowed + ". Leave the target out.");
        }
        return allowed;
    }

    /** An image or an argument would run the developer's code with the namespace's credentials. */
    private static void requireAllowed(Token token, Serving serving) {
        Map<String, Integer> limits = Map.of("gpus", token.maxGpus(), "replicas", token.maxReplicas());
        serving.toDocument().forEach((key, value) -> {
            Integer limit = limits.get(key);
            if (limit == null) {
                throw new ForbiddenException("A developer cannot set serving." + key + ". Leave it out.");
            }
            if ((Integer) value > limit) {
                throw new ForbiddenException("This token allows serving." + key + " of at most " + limit
                        + ". Ask for no more, or for a token with a higher limit.");
            }
        });
    }
}
