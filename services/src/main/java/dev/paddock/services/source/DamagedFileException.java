package dev.paddock.services.source;

import java.io.IOException;

/** A file is not what its name says, so reading it again would not help. */
final class DamagedFileException extends IOException {
    DamagedFileException(String reason) {
        super(reason);
    }
}
