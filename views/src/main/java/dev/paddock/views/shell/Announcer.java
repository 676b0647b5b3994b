package dev.paddock.views.shell;

import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.policy.Policy;
import dev.paddock.model.subject.SubmissionId;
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

/** Turns outcomes in any submission's history into notices, whichever process brought them about. */
final class Announcer {
    private record News(SubmissionId id, HistoryEntry entry) {}

    private final ViewContext context;
    private final Instant since;
    private final Set<SubmissionId> changed = ConcurrentHashMap.newKeySet();
    /** Used by the query alone, which runs on one thread at a time. */
    private final Map<SubmissionId, Integer> entriesSeen = new HashMap<>();

    Announcer(ViewContext context) {
        this.context = context;
        this.since = context.now().getValue();
    }

    void start() {
        var live = new Live<List<News>>(context.tasks(), news -> news.forEach(this::announce));
        live.show(this::read);
        context.changes().listen(ids -> {
            changed.addAll(ids);
            live.refresh();
        });
    }

    private List<News> read() {
        var news = new ArrayList<News>();
        for (SubmissionId id : List.copyOf(changed)) {
            changed.remove(id);
            List<HistoryEntry> history = context.queries().history(id);
            history.stream()
                    .skip(entriesSeen.getOrDefault(id, 0))
                    .filter(entry -> entry.at() != null && !entry.at().isBefore(since))
                    .forEach(entry -> news.add(new News(id, entry)));
            entriesSeen.put(id, history.size());
        }
        return news;
    }

    private void announce(News news) {
        switch (news.entry().event()) {
            case "deployed" -> tell(Tone.SUCCESS, news.id() + " is deployed.");
            case "inactive" -> tell(Tone.NEUTRAL, news.id() + " is inactive.");
            case "torndown" -> tell(Tone.NEUTRAL, news.id() + " is torn down.");
            case "blocked", "not scored", "not profiled", "battles stopped" ->
                tell(
                        Tone.WARNING,
                        news.id() + ", " + news.entry().event() + ": "
                                + news.entry().reason());
            case "deactivating", "tearing down" -> {
                if (news.entry().actor().equals(Policy.ACTOR)) {
                    tell(
                            Tone.WARNING,
                            "The " + Policy.ACTOR + " is " + news.entry().event() + " " + news.id() + ": "
                                    + news.entry().reason());
                }
            }
            case "failed", "not answering" -> {
                if (news.entry().actor().equals(HistoryEntry.ENGINE)) {
                    tell(Tone.DANGER, news.id() + ": " + news.entry().reason());
                } else {
                    tell(Tone.NEUTRAL, news.id() + " was cancelled.");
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
