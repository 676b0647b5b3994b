package dev.paddock.model.prompt;

import java.util.List;
import java.util.OptionalInt;

/** Cuts a reply that arrives in pieces just as {@link Candidate#cut} cuts a whole one. It holds back what may turn out to be a stopping word or trailing space. */
public final class ReplyCutter {
    private final List<String> stoppingWords;
    private final StringBuilder held = new StringBuilder();
    private boolean begun;
    private boolean stopped;

    public ReplyCutter(List<String> stoppingWords) {
        this.stoppingWords = stoppingWords;
    }

    /** @return what can be passed on now, which may be nothing */
    public String add(String piece) {
        if (stopped) {
            return "";
        }
        String text = held.append(piece).toString();
        int stop = Candidate.firstStop(text, stoppingWords).orElse(Integer.MAX_VALUE);
        // A longer word that began earlier may yet win.
        int undecided = possibleStop(text);
        stopped = stop <= undecided;
        return release(Math.min(stop, undecided));
    }

    /** The rest, once the reply has ended. */
    public String end() {
        OptionalInt stop = Candidate.firstStop(held.toString(), stoppingWords);
        String rest = stopped ? "" : release(stop.orElse(held.length()));
        stopped |= stop.isPresent();
        return rest;
    }

    /** Whether it has met a stopping word. */
    public boolean stopped() {
        return stopped;
    }

    private String release(int end) {
        String ready = held.substring(0, end).stripTrailing();
        held.delete(0, ready.length());
        String text = begun ? ready : ready.stripLeading();
        begun |= !text.isEmpty();
        return text;
    }

    /** Where the earliest stopping word that is not yet whole could begin; the text's length if none could. */
    private int possibleStop(String text) {
        for (int from = 0; from < text.length(); from++) {
            for (String word : stoppingWords) {
                if (word.length() > text.length() - from && word.regionMatches(0, text, from, text.length() - from)) {
                    return from;
                }
            }
        }
        return text.length();
    }
}
