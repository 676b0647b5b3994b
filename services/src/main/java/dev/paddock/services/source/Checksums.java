package dev.paddock.services.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.text.Digests;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.services.io.Pause;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.IntConsumer;

/** The two checksums that sources give: SHA-256, and git's blob id for a repository's small files. */
public final class Checksums {
    static final String SHA256 = "sha256:";
    static final String GIT = "git:";
    private static final int BUFFER_BYTES = 1 << 20;

    private Checksums() {}

    public static boolean matches(Path copy, SourceFile original) throws IOException {
        String expected = original.checksum();
        if (!Files.isRegularFile(copy) || Files.size(copy) != original.size()) {
            return false;
        }
        if (expected != null && expected.startsWith(GIT)) {
            MessageDigest blob = Digests.named("SHA-1");
            blob.update(("blob " + original.size() + "\0").getBytes(UTF_8));
            return expected.equals(GIT + digest(copy, blob, _ -> {}));
        }
        return expected == null || expected.equals(sha256(copy, _ -> {}));
    }

    static String sha256(Path file, IntConsumer bytesRead) throws IOException {
        return SHA256 + digest(file, Digests.named("SHA-256"), bytesRead);
    }

    private static String digest(Path file, MessageDigest digest, IntConsumer bytesRead) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                Pause.checkCancelled();
                digest.update(buffer, 0, read);
                bytesRead.accept(read);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
