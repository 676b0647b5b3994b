package dev.paddock.model.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The hashes behind ids and checksums. */
public final class Digests {
    private Digests() {}

    public static MessageDigest named(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalArgumentException(algorithm, e);
        }
    }

    /** SHA-256 of the text's UTF-8, in hexadecimal. */
    public static String sha256(String text) {
        return HexFormat.of().formatHex(named("SHA-256").digest(text.getBytes(UTF_8)));
    }
}
