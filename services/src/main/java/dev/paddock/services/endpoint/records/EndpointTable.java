package dev.paddock.services.endpoint.records;

import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.Gateway;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.history.Event;
import dev.paddock.model.problem.NotFoundException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.submission.Membership;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.StoredProblem;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.history.EventTable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Endpoints and their members. Every change that callers would notice goes through {@link #save}, and so into the history. */
public record EndpointTable(Transaction tx) {
    private record Row(
            String name,
            boolean sticky,
            @Nullable String gatewayOn,
            boolean isPublic,
            @Nullable String address,
            @Nullable String problem) {}

    private record MemberRow(
            String endpoint,
            SubmissionId submission,
            Member.Role role,
            int weight,
            @Nullable Instant warmUntil,
            boolean answering) {}

    private static final String MEMBERS = """
  SELECT m.*, (s.status = 'deployed' AND d.problem IS NULL) AS answering
  FROM endpoint_members m JOIN submissions s ON s.id = m.submission JOIN deployments d ON d.name = s.deployment
  ORDER BY m.position""";

    /** By name. */
    public List<Endpoint> all() {
        return read(false);
    }

    /** Those whose gateway route is yet to be seen gone. They have no members. */
    public List<Endpoint> removed() {
        return read(true);
    }

    /** In a write, it stays as it is until the commit. */
    public Optional<Endpoint> find(EndpointName name) {
        tx.lock(name);
        return all().stream().filter(endpoint -> endpoint.name().equals(name)).findFirst();
    }

    public Endpoint get(EndpointName name) {
        return find(name)
                .orElseThrow(
                        () -> new NotFoundException("There is no endpoint " + name + ". See `paddock endpoint list`."));
    }

    /** Those in which a submission has a role. In a write, they stay as they are until the commit. */
    public List<Endpoint> with(SubmissionId id) {
        return tx
                .sql()
                .select("SELECT endpoint FROM endpoint_members WHERE submission = ? ORDER BY endpoint", id)
                .mapTo(String.class)
                .list()
                .stream()
                .flatMap(name -> find(new EndpointName(name)).stream())
                .filter(endpoint -> endpoint.places().stream()
                        .anyMatch(place -> place.submission().equals(id)))
                .toList();
    }

    /** By submission. A member that is down counts as able to take over only from one that is down too. */
    public Map<SubmissionId, List<Membership>> memberships() {
        List<MemberRow> rows = tx.sql().select(MEMBERS).mapTo(MemberRow.class).list();
        Map<String, List<MemberRow>> members = rows.stream()
                .filter(row -> row.role() == Member.Role.MEMBER)
                .collect(Collectors.groupingBy(MemberRow::endpoint));
        return rows.stream()
                .collect(Collectors.groupingBy(
                        MemberRow::submission,
                        Collectors.mapping(
                                row -> new Membership(
                                        new EndpointName(row.endpoint()),
                                        Units.word(row.role()),
                                        row.role() == Member.Role.MEMBER,
                                        members.getOrDefault(row.endpoint(), List.of()).stream()
                                                .filter(other ->
                                                        !other.equals(row) && (other.answering() || !row.answering()))
                                                .map(MemberRow::submission)
                                                .toList()),
                                Collectors.toList())));
    }

    /** @param why in the user's or the engine's words, which come before who serves it from now on */
    public Endpoint save(Endpoint endpoint, String actor, Event event, String why) {
        String name = endpoint.name().value();
        Optional<Gateway> gateway = Optional.ofNullable(endpoint.gateway());
        tx.lock(endpoint.name());
        tx.sql()
                .execute(
                        """
   INSERT INTO endpoints (name, sticky, gateway_on, is_public, removed, rollouts_before) VALUES (?, ?, ?, ?, FALSE, ?)
   ON CONFLICT (name) DO UPDATE SET sticky = excluded.sticky""",
                        name,
                        endpoint.sticky(),
                        gateway.map(Gateway::target).orElse(null),
                        gateway.map(Gateway::isPublic).orElse(false),
                        new RolloutTable(tx).nextNumber(endpoint.name()) - 1);
        if (gateway.isPresent()) {
            tx.sql()
                    .execute(
                            "UPDATE endpoints SET problem = ? WHERE name = ?",
                            StoredProblem.COLUMN.write(Gateway.PENDING),
                            name);
        }
        tx.sql()
                .select("DELETE FROM endpoint_members WHERE endpoint = ? RETURNING submission", name)
                .mapTo(SubmissionId.class)
                .list()
                .forEach(id -> tx.changed(Topic.STATE, id));
        for (Member place : endpoint.places()) {
            tx.sql()
                    .execute(
                            "INSERT INTO endpoint_members (endpoint, submission, role, weight, warm_until, position) VALUES (?, ?, ?, ?, ?, ?)",
                            name,
                            place.submission(),
                            place.role(),
                            place.weight(),
                            place.warmUntil(),
                            endpoint.places().indexOf(place));
            tx.changed(Topic.STATE, place.submission());
        }
        Optional.ofNullable(endpoint.rollout())
                .ifPresent(rollout -> new RolloutTable(tx).save(endpoint.name(), rollout));
        new EventTable(tx)
                .add(
                        endpoint.name(),
                        gateway.map(Gateway::target).orElse(null),
                        actor,
                        event,
                        ((why.isBlank() ? "" : Sentences.of(why, Integer.MAX_VALUE))
                                        + (endpoint.places().isEmpty()
                                                ? ""
                                                : " Served by " + endpoint.describeTraffic() + "."))
                                .strip());
        tx.changed(Endpoint.TOPIC);
        return endpoint;
    }

    /** Ends any rollout, and keeps its history. A gateway's is kept until {@link #forget}. */
    public void remove(Endpoint endpoint, String actor, String why) {
        save(
                (endpoint.openRollout().isPresent() ? endpoint.rolledBack(tx.now()) : endpoint).withPlaces(List.of()),
                actor,
                Event.other("endpoint removed"),
                why);
        tx.sql()
                .execute(
                        "UPDATE endpoints SET removed = TRUE WHERE name = ?",
                        endpoint.name().value());
        if (endpoint.gateway() == null) {
            forget(endpoint.name());
        }
    }

    public void forget(EndpointName name) {
        tx.sql().execute("DELETE FROM endpoints WHERE name = ? AND removed", name.value());
        tx.changed(Endpoint.TOPIC);
    }

    public void setRoute(EndpointName name, @Nullable String address, @Nullable Problem problem) {
        tx.sql()
                .execute(
                        "UPDATE endpoints SET address = ?, problem = ? WHERE name = ?",
                        address,
                        StoredProblem.COLUMN.write(problem, tx.secrets()),
                        name.value());
        tx.changed(Endpoint.TOPIC);
    }

    private List<Endpoint> read(boolean removed) {
        List<Row> rows = tx.sql()
                .select("SELECT * FROM endpoints WHERE removed = ? ORDER BY name", removed)
                .mapTo(Row.class)
                .list();
        if (rows.isEmpty()) {
            return List.of();
        }
        Map<String, List<Member>> places = tx.sql()
                .select(MEMBERS)
                .mapTo(MemberRow.class)
                .collect(Collectors.groupingBy(
                        MemberRow::endpoint,
                        Collectors.mapping(
                                row -> new Member(row.submission(), row.role(), row.weight(), row.warmUntil()),
                                Collectors.toList())));
        Map<String, Rollout> rollouts = new RolloutTable(tx).latest();
        return rows.stream()
                .map(row -> new Endpoint(
                        new EndpointName(row.name()),
                        row.sticky(),
                        gateway(row),
                        places.getOrDefault(row.name(), List.of()),
                        rollouts.get(row.name())))
                .toList();
    }

    private @Nullable Gateway gateway(Row row) {
        return row.gatewayOn() == null
                ? null
                : new Gateway(
                        row.gatewayOn(),
                        row.isPublic(),
                        row.address(),
                        Optional.ofNullable(row.problem())
                                .flatMap(json -> tx.ifReadable(() -> StoredProblem.COLUMN.read(json, row.name())))
                                .orElse(null));
    }
}
