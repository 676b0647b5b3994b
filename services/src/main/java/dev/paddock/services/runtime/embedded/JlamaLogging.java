package dev.paddock.services.runtime.embedded;

import java.util.logging.Level;
import java.util.logging.Logger;

/** Jlama's log would land in the submission's, advising a native library whose results are wrong. */
final class JlamaLogging {
    private JlamaLogging() {}

    static void silence() {
        Logger.getLogger("").setLevel(Level.SEVERE);
    }
}
