package dev.paddock.model.rating;

import dev.paddock.model.text.Units;
import java.time.Instant;

/**
 * A file of battles that is in the workspace.
 *
 * @param rows how many records the file had
 * @param digest of those records' content, whatever the file's encoding, separator and line ends
 */
public record BattleImport(
        int id,
        String fileName,
        BattleSource source,
        long battles,
        int models,
        long rows,
        String digest,
        String importedBy,
        Instant importedAt) {
    public String describe() {
        return Units.count(battles, source == BattleSource.JUDGE ? "model-judged battle" : "battle") + " among "
                + Units.count(models, "model");
    }
}
