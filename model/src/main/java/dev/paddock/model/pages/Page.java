package dev.paddock.model.pages;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A submission page taken apart, with nothing interpreted.
 *
 * @param log without its blank lines
 * @param hasLog false if it ends before the line that the log follows
 */
public record Page(Map<String, String> fields, List<String> log, boolean hasLog) {
    public static final int MAX_BYTES = 20_000_000;
    public static final String MARKER = "Resubmit model";
    public static final String ID = "submission_id";

    private static final int MAX_LINE_LENGTH = 1_000_000;
    public static final int MAX_LINES = 200_000;
    private static final int MAX_FIELDS = 500;
    private static final int MAX_TITLE_LINES = 200;
    private static final Pattern FIELD = Pattern.compile("(?s)([A-Za-z_]\\w{0,79})\\h*:(?:\\h+(.*)|$)");

    /** @throws BadInputException in words that follow the file's name */
    public static Page parse(String text) {
        List<String> lines = lines(text);
        int marker = IntStream.range(0, lines.size())
                .filter(i -> isMarker(lines.get(i)))
                .findFirst()
                .orElse(-1);
        var fields = new LinkedHashMap<String, String>();
        var strays = new ArrayList<String>();
        int end = marker < 0 ? lines.size() : marker;
        int at = 0;
        for (; at < end; at++) {
            Matcher field = FIELD.matcher(trim(lines.get(at)));
            if (field.matches()) {
                // The text may have been cut inside its last line, and 13 must not pass for 1315.
                if (at < lines.size() - 1 || text.endsWith("\n") || text.endsWith("}")) {
                    add(fields, field);
                }
            } else if (marker < 0 && (fields.containsKey(ID) || at > MAX_TITLE_LINES)) {
                break;
            } else if (fields.containsKey(ID)) {
                strays.add(lines.get(at));
            }
        }
        if (!fields.containsKey(ID)) {
            throw new BadInputException(
                    text.stripLeading().startsWith("<")
                            ? "is HTML. Save the page as text, or select all of it in the browser and paste it."
                            : "is no submission page: it has no whole submission_id line.");
        }
        List<String> rest = lines.subList(marker < 0 ? at : marker + 1, lines.size());
        if (rest.stream().anyMatch(Page::isMarker)) {
            throw new BadInputException("holds more than one page. Save each in a file of its own.");
        }
        boolean cutInMarker = marker < 0 && rest.size() == 1 && MARKER.startsWith(rest.getFirst());
        strays.addAll(cutInMarker ? List.of() : rest);
        return new Page(fields, strays, marker >= 0 || !strays.isEmpty());
    }

    /** The lines before the log, as {@link #parse} reads them back. */
    public static String head(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + ": " + field.getValue() + "\n")
                .collect(joining());
    }

    private static void add(Map<String, String> fields, Matcher field) {
        String key = field.group(1).toLowerCase(Locale.ROOT);
        String value = requireNonNullElse(field.group(2), "");
        String before = fields.put(key, value);
        if (before != null && !before.equals(value)) {
            throw new BadInputException(
                    "has the field " + key + " twice, with different values. Keep one page to a file.");
        }
        if (fields.size() > MAX_FIELDS) {
            throw new BadInputException(
                    "is no submission page: it has more than the limit of " + MAX_FIELDS + " fields.");
        }
    }

    private static List<String> lines(String text) {
        List<String> lines = text.lines()
                .filter(line -> !trim(line).isEmpty())
                .limit(MAX_LINES + 1L)
                .toList();
        if (lines.size() > MAX_LINES) {
            throw new BadInputException(
                    "has more than the limit of " + Units.count(MAX_LINES, "line") + ". Is it a submission page?");
        }
        if (lines.stream().anyMatch(line -> line.length() > MAX_LINE_LENGTH)) {
            throw new BadInputException("has a line longer than the limit of "
                    + Units.count(MAX_LINE_LENGTH, "character") + ". Is it a submission page?");
        }
        return lines;
    }

    private static boolean isMarker(String line) {
        return line.length() < 2 * MARKER.length() && plain(line).equalsIgnoreCase(MARKER);
    }

    /** As a browser's copy may have no-break spaces where the page has spaces. */
    static String plain(String line) {
        return line.replace('\u00A0', ' ').strip();
    }

    private static String trim(String line) {
        return line.isEmpty() || (line.charAt(0) != '\u00A0' && line.charAt(line.length() - 1) != '\u00A0')
                ? line.strip()
                : plain(line);
    }
}
