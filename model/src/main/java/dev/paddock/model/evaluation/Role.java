package dev.paddock.model.evaluation;

import dev.paddock.model.problem.Problem;
import dev.paddock.model.text.Units;
import java.util.List;
import java.util.Locale;

/** What an evaluator is used for. A workspace has at most one for each. */
public enum Role {
    REWARD(
            "Reward model",
            "Picks the best of a reply's best_of candidates. Without one, the likeliest candidate wins."),
    SAFETY("Safety judge", "Labels generated replies for the family-friendly score, after each deployment."),
    BATTLES("Battle judge", "Decides battles in the background. They are rated apart from people's votes.");

    private final String title;
    private final String purpose;

    Role(String title, String purpose) {
        this.title = title;
        this.purpose = purpose;
    }

    public String title() {
        return title;
    }

    public String purpose() {
        return purpose;
    }

    List<Protocol> protocols() {
        return switch (this) {
            case REWARD -> List.of(Protocol.CLASSIFY, Protocol.POOLING, Protocol.RERANK);
            case SAFETY -> List.of(Protocol.CHAT, Protocol.GUARD, Protocol.CLASSIFY, Protocol.SUBMISSION);
            case BATTLES -> List.of(Protocol.CHAT, Protocol.SUBMISSION);
        };
    }

    /** Why work that needs this evaluator cannot be done while there is none. */
    public Problem absence() {
        return new Problem(
                "No " + title.toLowerCase(Locale.ROOT) + " is set.",
                "Set one in Settings, or with `paddock evaluator set " + Units.word(this) + "`.");
    }
}
