package dev.paddock.services.runtime.embedded;

import dev.paddock.model.prompt.Candidate;
import java.util.List;

/** Growing text that ends at its first stopping word, and holds back whatever might yet turn out to be one. */
final class StoppableText {
    private final List<String> stoppingWords;
    private String pending = "";
    private boolean stopped;

    StoppableText(List<String> stoppingWords) {
        this.stoppingWords = stoppingWords;
    }

    void append(String piece) {
        pending += piece;
        Candidate.firstStop(pending, stoppingWords).ifPresent(index -> {
            pending = pending.substring(0, index);
            stopped = true;
        });
    }

    boolean stopped() {
        return stopped;
    }

    /** Hands over the text that is certain, or all of it if no more will come. */
    String release(boolean last) {
        int certain = last ? pending.length() : 0;
        while (certain < pending.length() && !beginsAStoppingWord(pending.substring(certain))) {
            certain++;
        }
        String released = pending.substring(0, certain);
        pending = pending.substring(certain);
        return released;
    }

    private boolean beginsAStoppingWord(String tail) {
        return stoppingWords.stream().anyMatch(word -> word.startsWith(tail));
    }
}
