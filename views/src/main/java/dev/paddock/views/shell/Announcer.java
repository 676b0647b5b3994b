package dev.paddock.views.shell;

import dev.paddock.model.history.EventType;
import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.subject.Subject;
import dev.paddock.model.subject.Topic;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.history.History;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Turns outcomes in the history of any submission or endpoint into notices, whichever process brought them about. */
final class Announcer {
    private static final int MAX_REASON = 160;

    private record News(Subject id, HistoryEntry entry) {}

    private final ViewContext context;
    private final History historyService;
    private final Instant since;
    private final Set<Subject> changed = ConcurrentHashMap.newKeySet();
    /** Used by the query alone, which runs on one thread at a time. */
    private final Map<Subject, Integer> entriesSeen = new HashMap<>();

    Announcer(ViewContext context, History historyService) {
        this.historyService = historyService;
        this.context = context;
        this.since = context.now().getValue();
    }

    void start() {
        var live = new Live<List<News>>(context.tasks(), news -> news.forEach(this::announce));
        live.show(this::read);
        context.changes().listen(changes -> {
            if (changed.addAll(changes.entries().stream()
                    .filter(entry -> entry.topic().equals(Topic.HISTORY))
                    .flatMap(entry -> Stream.ofNullable(entry.subject()))
                    .toList())) {
                live.refresh();
            }
        });
    }

    private List<News> read() {
        var news = new ArrayList<News>();
        for (Subject id : List.copyOf(changed)) {
            changed.remove(id);
            List<HistoryEntry> history = historyService.of(id);
            history.stream()
                    .skip(entriesSeen.getOrDefault(id, 0))
                    .filter(entry -> entry.at() != null && !entry.at().isBefore(since))
                    .forEach(entry -> news.add(new News(id, entry)));
            entriesSeen.put(id, history.size());
        }
        return news;
    }

    private void announce(News news) {
        HistoryEntry entry = news.entry();
        switch (entry.type()) {
            case DEPLOYED -> tell(Tone.SUCCESS, news.id() + " is deployed.");
            case INACTIVE -> tell(Tone.NEUTRAL, news.id() + " is inactive.");
            case TORNDOWN -> tell(Tone.NEUTRAL, news.id() + " is torn down.");
            case CANCELLED -> tell(Tone.NEUTRAL, news.id() + " was cancelled.");
            case FAILED -> tell(Tone.DANGER, news.id() + ": " + entry.reason());
            case PROMOTED, ROLLED_BACK, UNDECIDED ->
                tell(
                        entry.type() == EventType.PROMOTED ? Tone.SUCCESS : Tone.WARNING,
                        news.id() + ", " + entry.event() + ": " + Sentences.of(entry.reason(), MAX_REASON));
            case BLOCKED, FOLLOW_UP_FAILED ->
                tell(Tone.WARNING, news.id() + ", " + entry.event() + ": " + entry.reason());
            case DEACTIVATING, TEARING_DOWN -> {
                if (entry.actor().equals(HistoryEntry.POLICY)) {
                    tell(
                            Tone.WARNING,
                            "The " + HistoryEntry.POLICY + " is " + entry.event() + " " + news.id() + ": "
                                    + entry.reason());
                }
            }
            default -> {}
        }
    }

    private void tell(Tone tone, String text) {
        context.messages().tell(tone, text);
        if (tone != Tone.NEUTRAL) {
            context.desktop().announce(text);
        }
    }
}
