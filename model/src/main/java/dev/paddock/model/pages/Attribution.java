package dev.paddock.model.pages;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.subject.SubmissionId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which lines of a page's log are another submission's. Many name their owner. The rest are told by the one
 * thing that is sure: a pipeline runs one stage at a time, so whatever starts or fails inside a stage that later
 * completes belongs to another.
 */
final class Attribution {
    private static final String SOMEONE = "another submission";

    /** How far past a stage's start the line that names its job or service may come. */
    private static final int NAMED_WITHIN = 3;

    private static final int MAX_OPEN_STAGES = 20;
    private static final Pattern DASHES = Pattern.compile("[_-]+");

    private final List<LogEvent> events;
    private final String ownName;
    private final boolean[] completes;

    /** The stages that others have open, each with its owner. */
    private final SequencedMap<String, String> foreignStages = new LinkedHashMap<>();

    /** The position of this submission's open stage, or -1. */
    private int ownStage = -1;

    /** Another submission whose teardown was announced and has not been seen to end. */
    private @Nullable String leaving;

    private boolean foreignRunDue;

    /** Another submission whose deployment began while a stage of this one was open. */
    private @Nullable String visitor;

    private Attribution(SubmissionId id, List<LogEvent> events) {
        this.events = events;
        this.ownName = comparable(id.toString());
        completes = new boolean[events.size()];
        var endsAhead = new HashMap<String, Integer>();
        for (int i = events.size() - 1; i >= 0; i--) {
            LogEvent event = events.get(i);
            if (event.kind() == LogEvent.Type.STAGE_END) {
                endsAhead.merge(event.subject(), 1, Integer::sum);
            } else if (event.kind() == LogEvent.Type.STAGE_START && endsAhead.getOrDefault(event.subject(), 0) > 0) {
                completes[i] = true;
                endsAhead.merge(event.subject(), -1, Integer::sum);
            }
        }
    }

    /** For each event, the other submission that it belongs to, or null. */
    static List<@Nullable String> of(SubmissionId id, List<LogEvent> events) {
        var attribution = new Attribution(id, events);
        var owners = new ArrayList<@Nullable String>();
        for (int i = 0; i < events.size(); i++) {
            owners.add(attribution.owner(i));
        }
        return owners;
    }

    private @Nullable String owner(int at) {
        LogEvent event = events.get(at);
        if (event.namesOwner()) {
            return named(event);
        }
        return switch (event.kind()) {
            case RUN_START -> runStart(at);
            case STAGE_START -> stageStart(at);
            case STAGE_END -> stageEnd(at);
            case FAILURE -> failure(event);
            case OTHER ->
                ownStage < 0 && !foreignStages.isEmpty()
                        ? requireNonNull(foreignStages.lastEntry()).getValue()
                        : null;
            default -> ownStageIs("StressChecker") ? null : foreignStages.get("StressChecker");
        };
    }

    private @Nullable String named(LogEvent event) {
        boolean own = isOwn(event);
        if (event.kind() == LogEvent.Type.TEARDOWN) {
            leaving = own ? null : event.subject();
            foreignRunDue = !own;
        } else if (event.kind() == LogEvent.Type.STATUS && own) {
            ownStage = insideOwnStage() ? ownStage : -1;
        } else if (event.kind() == LogEvent.Type.STATUS) {
            foreignEnded(event.subject());
        }
        return own ? null : event.subject();
    }

    private @Nullable String runStart(int at) {
        if (foreignRunDue || insideOwnStage()) {
            foreignRunDue = false;
            return requireNonNullElse(leaving, SOMEONE);
        }
        visitor = IntStream.range(at + 1, Math.min(events.size(), at + 1 + NAMED_WITHIN))
                .filter(next -> ownStage >= 0 && events.get(next).kind() == LogEvent.Type.STAGE_START)
                .boxed()
                .findFirst()
                .map(start -> mentionsNear(start, 1))
                .filter(named -> !named.isEmpty() && named.stream().noneMatch(this::isOwn))
                .map(named -> named.getFirst().subject())
                .orElse(null);
        ownStage = visitor == null ? -1 : ownStage;
        return visitor;
    }

    /** The jobs and services named just after a stage's start ({@code step} 1), or just before its end (-1). */
    private List<LogEvent> mentionsNear(int at, int step) {
        return IntStream.rangeClosed(1, NAMED_WITHIN)
                .map(distance -> at + step * distance)
                .filter(near -> near >= 0 && near < events.size())
                .mapToObj(events::get)
                .takeWhile(
                        event -> event.kind() != LogEvent.Type.STAGE_START && event.kind() != LogEvent.Type.STAGE_END)
                .filter(event -> event.kind() == LogEvent.Type.MENTION
                        && !event.subject().contains("_"))
                .toList();
    }

    private @Nullable String stageStart(int at) {
        String stage = events.get(at).subject();
        List<LogEvent> named = mentionsNear(at, 1);
        Optional<String> other = named.stream()
                .filter(event -> !isOwn(event))
                .map(LogEvent::subject)
                .findFirst();
        boolean namesUs = named.stream().anyMatch(this::isOwn);
        String owner;
        if (namesUs && ownStage < 0) {
            owner = null;
        } else if (leaving != null && stage.endsWith("Deleter")) {
            owner = leaving;
        } else if (insideOwnStage() || (ownStage >= 0 && visitor != null)) {
            owner = other.orElse(requireNonNullElse(visitor, SOMEONE));
        } else {
            // These two stages name nothing, and another's open stage may write here by chance.
            owner = other.filter(_ -> !namesUs
                            && leaving == null
                            && foreignStages.isEmpty()
                            && !stage.endsWith("Templater")
                            && !stage.equals("StressChecker"))
                    .orElse(null);
        }
        if (owner == null) {
            ownStage = at;
        } else if (foreignStages.put(stage, owner) == null && foreignStages.size() > MAX_OPEN_STAGES) {
            foreignStages.pollFirstEntry();
        }
        return owner;
    }

    private @Nullable String stageEnd(int at) {
        String stage = events.get(at).subject();
        boolean theirs = foreignStages.containsKey(stage)
                && mentionsNear(at, -1).stream()
                        .findFirst()
                        .filter(event -> !isOwn(event))
                        .isPresent();
        if (ownStageIs(stage) && !theirs) {
            ownStage = -1;
            return null;
        }
        return requireNonNullElse(foreignStages.remove(stage), SOMEONE);
    }

    private @Nullable String failure(LogEvent event) {
        boolean ofTeardown = leaving != null && event.detail().startsWith("Teardown");
        if (!ofTeardown && !insideOwnStage() && (ownStage >= 0 || foreignStages.isEmpty())) {
            ownStage = -1;
            return null;
        }
        String owner = ofTeardown
                ? requireNonNull(leaving)
                : foreignStages.isEmpty()
                        ? SOMEONE
                        : requireNonNull(foreignStages.lastEntry()).getValue();
        foreignEnded(owner);
        return owner;
    }

    private void foreignEnded(String owner) {
        foreignStages.values().removeIf(name -> name.equals(owner) || belongs(name, comparable(owner)));
        visitor = visitor != null && belongs(visitor, comparable(owner)) ? null : visitor;
        if (owner.equals(leaving)) {
            leaving = null;
            foreignRunDue = false;
        }
    }

    private boolean insideOwnStage() {
        return ownStage >= 0 && completes[ownStage];
    }

    private boolean ownStageIs(String stage) {
        return ownStage >= 0 && events.get(ownStage).subject().equals(stage);
    }

    private boolean isOwn(LogEvent event) {
        return belongs(event.subject(), ownName) || belongs(event.subject(), "m-" + ownName);
    }

    /** Whether it is that submission's id or service, or one of its jobs, whose names add only words. */
    private static boolean belongs(String subject, String owner) {
        String name = comparable(subject);
        return name.equals(owner)
                || (name.startsWith(owner + "-")
                        && name.chars().skip(owner.length()).noneMatch(Character::isDigit));
    }

    private static String comparable(String name) {
        return DASHES.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("-");
    }
}
