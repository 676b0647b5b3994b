package dev.paddock.services.io;

import java.awt.image.BufferedImage;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Saves pixels as a PNG file. */
public final class Png {
    private Png() {}

    /** @param pixels ARGB, row by row */
    public static void write(Path file, int width, int[] pixels) {
        var image = new BufferedImage(width, pixels.length / width, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, image.getHeight(), pixels, 0, width);
        SafeFiles.writeBytes(file, out -> {
            try (var stream = new MemoryCacheImageOutputStream(out)) {
                ImageIO.write(image, "png", stream);
            }
        });
    }
}
