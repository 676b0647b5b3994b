package dev.paddock.services.submission.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.services.io.Json;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A zip of text files, every line of which has its secrets removed on the way in. */
final class Bundle {
    private final Secrets secrets;
    private final Map<String, SafeFiles.Content> files = new LinkedHashMap<>();

    Bundle(Secrets secrets) {
        this.secrets = secrets;
    }

    void add(String name, SafeFiles.Content content) {
        files.put(name, content);
    }

    void json(String name, Object value) {
        add(name, out -> out.write(Json.pretty(value) + "\n"));
    }

    void save(Path file) {
        SafeFiles.writeBytes(file, out -> {
            try (var zip = new ZipOutputStream(out)) {
                for (var entry : files.entrySet()) {
                    zip.putNextEntry(new ZipEntry(entry.getKey()));
                    try (var scrubber = new Scrubber(zip)) {
                        entry.getValue().writeTo(scrubber);
                    }
                }
            }
        });
    }

    /** Holds text back until its line is whole, since a secret may be written in two parts. Closing it leaves the zip open. */
    private final class Scrubber extends Writer {
        private static final int HELD_CHARS = 64_000;

        private final OutputStream zip;
        private final StringBuilder held = new StringBuilder();

        Scrubber(OutputStream zip) {
            this.zip = zip;
        }

        @Override
        public void write(char[] text, int offset, int length) throws IOException {
            held.append(text, offset, length);
            if (held.length() > HELD_CHARS) {
                pass(held.lastIndexOf("\n") + 1);
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() throws IOException {
            pass(held.length());
        }

        private void pass(int chars) throws IOException {
            zip.write(secrets.scrub(held.substring(0, chars)).getBytes(UTF_8));
            held.delete(0, chars);
        }
    }
}
