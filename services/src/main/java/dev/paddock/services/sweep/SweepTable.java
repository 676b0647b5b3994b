package dev.paddock.services.sweep;

import dev.paddock.model.problem.NotFoundException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.sweep.Sweep;
import dev.paddock.services.db.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sweeps and their versions. */
public record SweepTable(Transaction tx) {
    private record Row(
            long id,
            SubmissionId base,
            String fields,
            String createdBy,
            Instant createdAt,
            @Nullable SubmissionId kept) {}

    private record Member(long sweep, SubmissionId submission) {}

    public long create(SubmissionId base, List<String> fields, List<SubmissionId> members, String actor) {
        tx.lock("sweeps");
        long id = tx.sql()
                .select("SELECT coalesce(max(id), 0) + 1 FROM sweeps")
                .mapTo(long.class)
                .one();
        tx.sql()
                .execute(
                        "INSERT INTO sweeps (id, base, fields, created_by, created_at) VALUES (?, ?, ?, ?, ?)",
                        id,
                        base,
                        String.join(",", fields),
                        actor,
                        tx.now());
        for (int i = 0; i < members.size(); i++) {
            tx.sql()
                    .execute(
                            "INSERT INTO sweep_members (submission, sweep, position) VALUES (?, ?, ?)",
                            members.get(i),
                            id,
                            i);
        }
        tx.changed(Sweep.TOPIC);
        return id;
    }

    void setKept(long id, SubmissionId winner) {
        tx.sql().execute("UPDATE sweeps SET kept = ? WHERE id = ?", winner, id);
        tx.changed(Sweep.TOPIC);
    }

    Sweep get(long id) {
        return where("id = ?", id).stream()
                .findFirst()
                .orElseThrow(() -> new NotFoundException("There is no sweep " + id + ". See `paddock sweeps`."));
    }

    /** The newest first. */
    List<Sweep> all() {
        return where("TRUE");
    }

    /** Those with a version whose run is waiting. */
    List<Sweep> waiting() {
        return where(
                "id IN (SELECT sweep FROM sweep_members WHERE submission IN (SELECT subject FROM runs WHERE finished_at IS NULL AND state = 'waiting'))");
    }

    /** @param condition a literal of this class, never a user's text */
    private List<Sweep> where(String condition, Object... values) {
        Map<Long, List<SubmissionId>> members = tx.sql()
                .select(
                        "SELECT * FROM sweep_members WHERE sweep IN (SELECT id FROM sweeps WHERE " + condition
                                + ") ORDER BY position",
                        values)
                .mapTo(Member.class)
                .collect(Collectors.groupingBy(
                        Member::sweep, Collectors.mapping(Member::submission, Collectors.toList())));
        return tx.sql()
                .select("SELECT * FROM sweeps WHERE " + condition + " ORDER BY id DESC", values)
                .mapTo(Row.class)
                .map(row -> new Sweep(
                        row.id(),
                        row.base(),
                        List.of(row.fields().split(",")),
                        members.getOrDefault(row.id(), List.of()),
                        row.createdBy(),
                        row.createdAt(),
                        row.kept()))
                .list();
    }
}
