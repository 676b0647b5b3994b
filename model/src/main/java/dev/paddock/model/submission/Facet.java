package dev.paddock.model.submission;

import dev.paddock.model.text.Units;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A property by which submissions are filtered, with a word such as {@code tag:canary}. */
public enum Facet {
    TARGET("Target"),
    TAG("Tag"),
    GPUS("GPUs"),
    QUANTIZATION("Quantization"),
    ENDPOINT("Endpoint");

    private final String title;

    Facet(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** The word that filters by this value. */
    public String word(String value) {
        return Units.word(this) + ":" + value;
    }

    /** Empty for an ordinary word. */
    public static Optional<Map.Entry<Facet, String>> parse(String word) {
        String[] parts = word.toLowerCase(Locale.ROOT).split(":", 2);
        return Stream.of(values())
                .filter(facet -> parts.length == 2 && parts[0].equals(Units.word(facet)))
                .findFirst()
                .map(facet -> Map.entry(facet, parts[1]));
    }
}
