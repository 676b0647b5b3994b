package dev.paddock.services.io;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** Whole numbers that are not negative, in 7 bits a byte, the lowest first. */
public final class Varints {
    private Varints() {}

    public static void write(ByteArrayOutputStream out, long number) {
        long rest = number;
        for (; rest >= 0x80; rest >>>= 7) {
            out.write((int) (rest & 0x7F) | 0x80);
        }
        out.write((int) rest);
    }

    public static long read(ByteBuffer in) {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte part = in.get();
            number |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return number;
            }
        }
    }
}
