package dev.paddock.views.rating;

import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.Contestants;
import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.rating.Arena;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** One blind battle at a time. No property holds a model's name until the vote has been stored. */
final class ArenaViewModel {
    public enum Phase {
        IDLE,
        ANSWERING,
        VOTING,
        SAVING,
        REVEALED
    }

    /** @param name "A" or "B" while it is blind */
    record Side(String name, String reply, String remark, boolean won) {}

    private static final Side BLANK_A = new Side("A", "", "", false);
    private static final Side BLANK_B = new Side("B", "", "", false);

    private final ViewContext context;
    private final Arena arena;

    private final ObservableValue<Contestants> among;
    private final ReadOnlyObjectWrapper<Phase> phase = new ReadOnlyObjectWrapper<>(Phase.IDLE);
    private final ReadOnlyObjectWrapper<@Nullable Conversation> conversation = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<Side> left = new ReadOnlyObjectWrapper<>(BLANK_A);
    private final ReadOnlyObjectWrapper<Side> right = new ReadOnlyObjectWrapper<>(BLANK_B);
    private final ReadOnlyStringWrapper outcome = new ReadOnlyStringWrapper("");
    private final ReadOnlyStringWrapper error = new ReadOnlyStringWrapper("");
    private final StringProperty draft = new SimpleStringProperty("");
    private final ObjectProperty<@Nullable ReplyPair> voted = new SimpleObjectProperty<>();
    private @Nullable ReplyPair pair;
    private Subscription request = Subscription.EMPTY;

    ArenaViewModel(ViewContext context, Arena arena, ObservableValue<Contestants> among) {
        this.among = among;
        among.subscribe((_, _) -> stop());
        this.arena = arena;
        this.context = context;
    }

    ReadOnlyObjectProperty<Phase> phase() {
        return phase.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<@Nullable Conversation> conversation() {
        return conversation.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<Side> left() {
        return left.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<Side> right() {
        return right.getReadOnlyProperty();
    }

    /** Who won and who said so, once it is revealed. */
    ReadOnlyStringProperty outcome() {
        return outcome.getReadOnlyProperty();
    }

    ReadOnlyStringProperty error() {
        return error.getReadOnlyProperty();
    }

    StringProperty draft() {
        return draft;
    }

    /** Begins a battle on one of the workspace's conversations. One that has no vote is dropped, and never revealed. */
    void next() {
        begin(null);
    }

    /** Begins a battle on the user's own message. */
    void send() {
        if (!draft.get().isBlank()) {
            begin(draft.get().strip());
        }
    }

    void stop() {
        if (phase.get() != Phase.SAVING) {
            reset(Phase.IDLE);
        }
    }

    void vote(Winner winner) {
        ReplyPair decided = pair;
        if (phase.get() != Phase.VOTING || decided == null) {
            return;
        }
        phase.set(Phase.SAVING);
        error.set("");
        request = context.tasks()
                .run(
                        () -> arena.vote(decided, winner),
                        now -> {
                            reveal(
                                    decided,
                                    winner,
                                    "Your vote is counted.",
                                    "now " + now.left().describe(),
                                    "now " + now.right().describe());
                            voted.set(decided);
                        },
                        failure -> {
                            phase.set(Phase.VOTING);
                            error.set(failure);
                        });
    }

    ObservableValue<Boolean> canUndo() {
        return voted.isNotNull();
    }

    /** Takes the last vote back. That battle is dropped, because its names have been seen and a new vote would not be blind. */
    void undo() {
        ReplyPair decided = voted.get();
        if (decided != null) {
            context.perform(() -> arena.undo(decided), () -> {
                voted.set(null);
                if (phase.get() == Phase.REVEALED) {
                    reset(Phase.IDLE);
                }
                context.messages()
                        .tell(
                                Tone.NEUTRAL,
                                "Your vote on " + decided.left() + " against " + decided.right()
                                        + " no longer counts.");
            });
        }
    }

    /** Shows a past battle, unless that would drop one that is under way. */
    void review(Battle battle) {
        if (phase.get() == Phase.IDLE || phase.get() == Phase.REVEALED) {
            voted.set(null);
            error.set("");
            reveal(
                    battle.pair(),
                    battle.winner(),
                    (battle.source() == BattleSource.JUDGE ? "Model-judged by " : "Voted by ") + battle.decidedBy()
                            + ".",
                    "",
                    "");
        }
    }

    private void begin(@Nullable String message) {
        if (phase.get() == Phase.SAVING) {
            return;
        }
        reset(Phase.ANSWERING);
        request = context.tasks()
                .run(
                        () -> arena.conversation(message),
                        asked -> {
                            conversation.set(asked);
                            List<SubmissionId> only = among.getValue().ids();
                            String target = context.scopedTarget();
                            request = context.tasks()
                                    .run(
                                            () -> arena.pair(asked, only, target),
                                            answered -> {
                                                pair = answered;
                                                left.set(new Side("A", shown(answered.leftReply()), "", false));
                                                right.set(new Side("B", shown(answered.rightReply()), "", false));
                                                if (draft.get().strip().equals(message)) {
                                                    draft.set("");
                                                }
                                                phase.set(Phase.VOTING);
                                            },
                                            this::fail);
                        },
                        this::fail);
    }

    private void reveal(ReplyPair decided, Winner winner, String by, String leftRemark, String rightRemark) {
        conversation.set(decided.conversation());
        left.set(new Side(decided.left().toString(), shown(decided.leftReply()), leftRemark, winner == Winner.LEFT));
        right.set(
                new Side(decided.right().toString(), shown(decided.rightReply()), rightRemark, winner == Winner.RIGHT));
        outcome.set((winner == Winner.TIE
                        ? "A tie. "
                        : winner == Winner.BOTH_BAD ? "Both bad, which counts as a tie. " : "")
                + by);
        phase.set(Phase.REVEALED);
    }

    private void fail(String failure) {
        reset(Phase.IDLE);
        error.set(failure);
    }

    private void reset(Phase next) {
        request.unsubscribe();
        pair = null;
        conversation.set(null);
        left.set(BLANK_A);
        right.set(BLANK_B);
        outcome.set("");
        error.set("");
        phase.set(next);
    }

    private static String shown(String reply) {
        return reply.isEmpty() ? "(empty reply)" : reply;
    }
}
