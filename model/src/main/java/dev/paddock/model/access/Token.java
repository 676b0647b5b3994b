package dev.paddock.model.access;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.spec.Serving;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The right to use the HTTP API, without the secret that proves it.
 *
 * @param id tells it from other tokens of the same name, and is no secret
 * @param name who acts with it; for a developer, also the {@code developer_uid} of their submissions
 * @param quota how many submissions a developer may have that are not torn down
 * @param target where a developer's submissions go; null for the default
 * @param rate requests a second, at each engine
 * @param maxGpus the most that a developer's spec may ask for each replica
 * @param endpoints the only ones that a client may call; empty for all of them, and for submissions
 */
public record Token(
        String id,
        String name,
        Access role,
        int quota,
        @Nullable String target,
        int rate,
        int maxGpus,
        int maxReplicas,
        List<String> endpoints,
        boolean revoked) {
    public static final Topic TOPIC = new Topic("tokens");

    public static final List<FormField> FIELDS = List.of(
            FormField.choice(
                    "role",
                    "Role",
                    List.of("developer", "voter", "admin", "monitor", "client"),
                    "A developer has their own submissions, a voter chats and votes, a monitor reads the metrics, and a client calls endpoints."),
            FormField.of("quota", "Quota", Rule.integer(0, 100_000), "Submissions that are not torn down.")
                    .byDefault(5)
                    .onlyWith("developer"),
            FormField.of("target", "Target", Rule.TEXT, "Where its submissions go; by default the default target.")
                    .onlyWith("developer"),
            FormField.of(
                            "max_gpus",
                            "GPUs",
                            Rule.integer(1, Serving.MAX_GPUS),
                            "The most that its specs may set as serving.gpus.")
                    .byDefault(1)
                    .onlyWith("developer"),
            FormField.of(
                            "max_replicas",
                            "Replicas",
                            Rule.integer(1, Serving.MAX_REPLICAS),
                            "The most that they may set as serving.replicas.")
                    .byDefault(1)
                    .onlyWith("developer"),
            FormField.of(
                            "endpoints",
                            "Endpoints",
                            Rule.TEXT,
                            "The only ones that it may call, separated by commas; by default any.")
                    .onlyWith("client"),
            FormField.of(
                    "rate",
                    "Rate",
                    Rule.integer(1, 100_000),
                    "Requests a second; by default 20, 200 for a voter and 10,000 for a client."));

    private static final Pattern NAME = Pattern.compile("[\\w][\\w.@-]{0,63}");

    public enum Access {
        DEVELOPER,
        VOTER,
        ADMIN,
        MONITOR,
        CLIENT
    }

    /** @throws InvalidFieldsException with every mistake */
    public static Token read(String id, String name, Map<String, String> values) {
        var fields = new FormValues(FIELDS, values);
        if (!NAME.matcher(name).matches()) {
            fields.reject("name", "must be up to 64 letters, digits and . @ _ -");
        }
        Access role = fields.constant("role", Access.class);
        var token = new Token(
                id,
                name,
                role,
                fields.get("quota", Integer.class),
                fields.given("target", String.class),
                requireNonNullElse(
                        fields.given("rate", Integer.class),
                        switch (role) {
                            case VOTER -> 200;
                            case CLIENT -> 10_000;
                            default -> 20;
                        }),
                fields.get("max_gpus", Integer.class),
                fields.get("max_replicas", Integer.class),
                Optional.ofNullable(fields.given("endpoints", String.class)).stream()
                        .flatMap(names -> Stream.of(names.split(",", -1)))
                        .map(one -> EndpointName.parse(one.strip()).value())
                        .toList(),
                false);
        fields.finish("The token");
        return token;
    }

    public Token on(@Nullable String other) {
        return new Token(id, name, role, quota, other, rate, maxGpus, maxReplicas, endpoints, revoked);
    }

    public Token revoke() {
        return new Token(id, name, role, quota, target, rate, maxGpus, maxReplicas, endpoints, true);
    }

    /** As the history names it. No person, and no part of Paddock, can be mistaken for it. */
    public String actor() {
        return name + " (API)";
    }

    /** @param model an endpoint's name or a submission's id */
    public boolean mayCall(String model) {
        return endpoints.isEmpty() || endpoints.contains(model);
    }

    /** The one developer whose submissions it is limited to; null if it is not limited so. */
    public @Nullable String onlyDeveloper() {
        return role == Access.DEVELOPER ? name : null;
    }
}
