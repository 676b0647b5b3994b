package dev.paddock.model.overview;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.history.Activity;
import dev.paddock.model.monitoring.TimeRange;
import dev.paddock.model.monitoring.alerts.Alert;
import dev.paddock.model.monitoring.alerts.Silence;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the next person on call needs to know of a shift. Each list of the past has the newest first.
 *
 * @param target null for every target
 */
public record Handover(
        TimeRange shift,
        @Nullable String target,
        List<Attention> open,
        Set<String> dismissed,
        List<Endpoint> endpoints,
        List<SubmissionState> running,
        List<Silence> silences,
        List<Alert> fired,
        List<Activity> changes,
        List<Activity> notes) {
    /** A section with more entries than this says that it is cut short. */
    public static final int MAX_ENTRIES = 200;

    /** What Markdown or HTML would read as markup. An underscore inside a word, as in an id, is none. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*\\[\\]<>|~&]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");

    public String markdown(ZoneId zone) {
        return "# Handover" + (target == null ? "" : " for " + plain(target)) + "\n\nFrom "
                + Units.timestamp(shift.from(), zone) + " to " + Units.timestamp(shift.to(), zone) + " ("
                + plain(zone.getId()) + "). This is written from Paddock's records, which do not list orphaned GPUs.\n"
                + section("Still open", "Nothing is open.", stillOpen(zone).toList())
                + section(
                        "Notes",
                        "Nobody left a note.",
                        notes.stream()
                                .map(note -> entry(
                                        note.subject(),
                                        note.reason() + " (" + note.actor() + ", " + Units.timestamp(note.at(), zone)
                                                + ")"))
                                .toList())
                + section(
                        "Alerts that fired",
                        "No alert fired.",
                        fired.stream().map(alert -> describe(alert, zone)).toList())
                + section(
                        "Endpoints",
                        "There is no endpoint.",
                        endpoints.stream()
                                .map(endpoint ->
                                        entry(endpoint.name().value(), "served by " + endpoint.describeTraffic()))
                                .toList())
                + section(
                        "What changed",
                        "Nothing changed.",
                        changes.stream()
                                .map(change -> Units.timestamp(change.at(), zone) + " "
                                        + entry(
                                                change.subject(),
                                                change.event() + ", by " + change.actor()
                                                        + (change.reason().isBlank()
                                                                ? ""
                                                                : " (" + change.reason() + ")")))
                                .toList());
    }

    private Stream<String> stillOpen(ZoneId zone) {
        return Stream.of(
                        open.stream().map(this::describe),
                        endpoints.stream()
                                .flatMap(endpoint -> endpoint
                                        .openRollout()
                                        .map(rollout -> entry(endpoint.name().value(), rollout.describe()))
                                        .stream()),
                        running.stream()
                                .filter(state -> open.stream().noneMatch(item -> state.equals(item.state())))
                                .map(state -> entry(
                                        state.id().toString(),
                                        "running, at " + state.activity().orElse("its last stage"))),
                        silences.stream().map(silence -> entry("Silence", silence.describe(zone))))
                .flatMap(lines -> lines);
    }

    private String describe(Attention item) {
        return entry(
                item.subject(),
                item.title() + " on " + item.target()
                        + item.since()
                                .map(since -> " for " + Units.age(since, shift.to()))
                                .orElse("") + (item.owner() == null ? "" : ", owned by " + item.owner())
                        + (dismissed.contains(item.key()) ? ", dismissed" : "") + ". " + item.problem()
                        + (item.alert() == null || item.alert().acknowledgement() == null
                                ? ""
                                : " Acknowledged by " + item.alert().acknowledgement()));
    }

    private static String describe(Alert alert, ZoneId zone) {
        return Units.timestamp(alert.since(), zone) + " "
                + entry(
                        alert.scope().toString(),
                        alert.rule().title() + ", "
                                + (alert.resolvedAt() == null
                                        ? Units.word(alert.state())
                                        : "resolved after " + Units.age(alert.since(), alert.resolvedAt()))
                                + ". " + alert.problem().cause());
    }

    private static String section(String title, String ifEmpty, List<String> entries) {
        return "\n## " + title + "\n\n"
                + (entries.isEmpty()
                        ? ifEmpty + "\n"
                        : entries.stream()
                                .limit(MAX_ENTRIES)
                                .map(entry -> "- " + entry + "\n")
                                .collect(joining()))
                + (entries.size() > MAX_ENTRIES
                        ? "\nOnly the first " + MAX_ENTRIES
                                + " are listed. Choose a shorter period or one target for the rest.\n"
                        : "");
    }

    private static String entry(String subject, String text) {
        return "**" + plain(subject) + "**: " + plain(text);
    }

    private static String plain(String text) {
        return MARKUP.matcher(text.strip().replaceAll("[\\s\\p{Cntrl}]+", " ")).replaceAll("\\\\$0");
    }
}
