package dev.paddock.services.rating;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.rating.BattleImport;
import dev.paddock.model.text.Digests;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The digest of a file's rows, which also finds the earlier imports that the file has grown from. Its form is stored. */
final class RowDigest {
    private final MessageDigest digest = Digests.named("SHA-256");
    private final Map<Long, List<BattleImport>> earlierByRows;
    private final Set<String> continued = new HashSet<>();
    private long rows;

    RowDigest(List<BattleImport> earlier) {
        earlierByRows = earlier.stream().collect(Collectors.groupingBy(BattleImport::rows));
    }

    void add(String row) {
        byte[] bytes = row.getBytes(UTF_8);
        List<BattleImport> endingHere = earlierByRows.get(++rows);
        if (endingHere == null) {
            digest.update(bytes);
        } else {
            // A log that was being written may have been read up to any point of its last row.
            for (byte next : bytes) {
                digest.update(next);
                MessageDigest cut = copy();
                cut.update((byte) '\n');
                String hex = HexFormat.of().formatHex(cut.digest());
                endingHere.stream()
                        .map(BattleImport::digest)
                        .filter(hex::equals)
                        .forEach(continued::add);
            }
        }
        digest.update((byte) '\n');
    }

    long rows() {
        return rows;
    }

    String value() {
        return HexFormat.of().formatHex(copy().digest());
    }

    /** The digests of those earlier imports whose rows this file begins with. */
    Set<String> continued() {
        return continued;
    }

    private MessageDigest copy() {
        try {
            return (MessageDigest) digest.clone();
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }
}
