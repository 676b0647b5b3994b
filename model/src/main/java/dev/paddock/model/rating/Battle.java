package dev.paddock.model.rating;

import dev.paddock.model.engine.RunKind;
import java.time.Instant;

/**
 * One battle that was fought here, with what the voter or the judge saw.
 *
 * @param decidedBy the voter, or the judge model
 */
public record Battle(ReplyPair pair, BattleSource source, Winner winner, String decidedBy, Instant at) {
    /** The run in which a judge decides battles. */
    public static final RunKind RUN = RunKind.followUp("battles");
}
