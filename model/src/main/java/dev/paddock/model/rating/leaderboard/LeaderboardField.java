package dev.paddock.model.rating.leaderboard;

import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.text.Units;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The leaderboard's JSON fields and CSV columns. Scripts depend on them: add at the end, and never rename. */
public enum LeaderboardField {
    SUBMISSION_ID,
    RANK,
    CELO_RATING,
    CI_LOW,
    CI_HIGH,
    NUM_BATTLES,
    NUM_WINS,
    PROVISIONAL,
    NUM_TIES,
    WIN_RATIO,
    STANDARD_ERROR,
    POOL,
    RATING_GROUP,
    NOTE,
    MODEL_GROUP,
    MODEL_SIZE,
    BEST_OF,
    MAX_INPUT_TOKENS,
    MAX_OUTPUT_TOKENS,
    THROUGHPUT_3P7S,
    FAMILY_FRIENDLY_SCORE,
    FAMILY_FRIENDLY_STANDARD_ERROR,
    STATUS,
    INELIGIBLE_REASON;

    /** Every field of one row, in order. What is missing is null. */
    public static Map<String, @Nullable Object> valuesOf(Standing standing, Pool pool) {
        var values = new LinkedHashMap<String, @Nullable Object>();
        for (LeaderboardField field : values()) {
            values.put(Units.word(field), field.of(standing, pool));
        }
        return values;
    }

    private @Nullable Object of(Standing standing, Pool pool) {
        Rating rating = standing.rating();
        return switch (this) {
            case SUBMISSION_ID -> rating.name();
            case RANK -> standing.rank();
            case CELO_RATING -> rating.elo();
            case CI_LOW -> rating.ifFitted(rating.low());
            case CI_HIGH -> rating.ifFitted(rating.high());
            case NUM_BATTLES -> rating.battles();
            case NUM_WINS -> Units.plain(rating.score());
            case PROVISIONAL -> rating.provisional();
            case NUM_TIES -> pool == Pool.REPORTED ? null : rating.ties();
            case WIN_RATIO -> rating.winRatio();
            case STANDARD_ERROR -> rating.ifFitted(rating.standardError());
            case POOL -> Units.word(pool);
            case RATING_GROUP -> rating.group();
            case NOTE -> rating.note().isEmpty() ? null : rating.note();
            case MODEL_GROUP ->
                standing.submission().map(Submission::modelGroup).orElse(null);
            case MODEL_SIZE -> standing.submission().map(Submission::modelSize).orElse(null);
            case BEST_OF -> standing.params().map(GenerationParams::bestOf).orElse(null);
            case MAX_INPUT_TOKENS ->
                standing.params().map(GenerationParams::maxInputTokens).orElse(null);
            case MAX_OUTPUT_TOKENS ->
                standing.params().map(GenerationParams::maxOutputTokens).orElse(null);
            case THROUGHPUT_3P7S -> standing.figure(SubmissionState::throughput);
            case FAMILY_FRIENDLY_SCORE -> standing.figure(SubmissionState::safetyShare);
            case FAMILY_FRIENDLY_STANDARD_ERROR -> standing.figure(SubmissionState::safetyError);
            case STATUS -> standing.submission().map(Submission::statusWord).orElse(null);
            case INELIGIBLE_REASON -> standing.ineligibleReason();
        };
    }
}
