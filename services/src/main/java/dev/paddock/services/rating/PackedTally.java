package dev.paddock.services.rating;

import static dev.paddock.services.io.Varints.read;
import static dev.paddock.services.io.Varints.write;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.rating.Tally;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/**
 * A tally as it is stored: the number of names; each name as its length and its UTF-8; the number of pairs; and for each
 * pair its two names' numbers, their wins and their ties. The numbers are varints.
 */
public final class PackedTally {
    final byte[] bytes;
    final int pairs;

    public PackedTally(Tally tally) {
        var out = new ByteArrayOutputStream();
        write(out, tally.names().size());
        for (String name : tally.names()) {
            byte[] text = name.getBytes(UTF_8);
            write(out, text.length);
            out.writeBytes(text);
        }
        write(out, tally.pairs());
        for (int pair = 0; pair < tally.pairs(); pair++) {
            write(out, tally.first(pair));
            write(out, tally.second(pair));
            write(out, tally.firstWins(pair));
            write(out, tally.secondWins(pair));
            write(out, tally.ties(pair));
        }
        bytes = out.toByteArray();
        pairs = tally.pairs();
    }

    static void addTo(Tally tally, byte[] packed) {
        ByteBuffer in = ByteBuffer.wrap(packed);
        String[] names = new String[(int) read(in)];
        for (int i = 0; i < names.length; i++) {
            byte[] text = new byte[(int) read(in)];
            in.get(text);
            names[i] = new String(text, UTF_8);
        }
        for (long left = read(in); left > 0; left--) {
            tally.add(names[(int) read(in)], names[(int) read(in)], read(in), read(in), read(in));
        }
    }
}
