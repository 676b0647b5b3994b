package dev.paddock.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.Json;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a command prints and asks. Results go to {@code out}; progress and errors go to {@code err}.
 *
 * @param keyboard reads one answer; null where nobody is there to ask
 */
public record Terminal(
        PrintWriter out, PrintWriter err, @Nullable Supplier<@Nullable String> keyboard) {

    @SuppressWarnings("SystemConsoleNull") // JDK 25 returns null again when there is no terminal.
    public static Terminal system() {
        Console console = System.console();
        return new Terminal(
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                console != null && console.isTerminal() ? console::readLine : null);
    }

    /** Text from models and servers must not be able to steer the terminal. */
    public void result(String text) {
        out.println(plain(text));
    }

    public void note(String text) {
        err.println(plain(text));
    }

    public void json(Object value) {
        out.println(Json.pretty(value));
    }

    public void jsonList(Stream<?> elements) {
        Json.pretty(elements, out);
        out.println();
    }

    /** @throws BadInputException unless the user agrees to the consequences */
    public void confirm(String question, List<String> consequences) {
        consequences.forEach(line -> note("  " + line));
        if (keyboard == null) {
            throw new BadInputException("There is no terminal to confirm on, so nothing was done. Add --yes.");
        }
        err.append(question).append("? [y/N] ").flush();
        if (!requireNonNullElse(keyboard.get(), "").strip().matches("(?i)y|yes")) {
            throw new BadInputException("Not confirmed, so nothing was done.");
        }
    }

    public void table(List<String> header, Stream<List<String>> rows) {
        table(Stream.concat(Stream.of(header), rows).toList());
    }

    /** Columns as wide as their widest cell. */
    public void table(List<List<String>> rows) {
        int[] widths = IntStream.range(0, rows.getFirst().size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        var text = new StringBuilder();
        for (List<String> row : rows) {
            var line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                line.append(row.get(i)).repeat(' ', widths[i] - row.get(i).length() + 2);
            }
            text.append(text.isEmpty() ? "" : "\n").append(line.toString().stripTrailing());
        }
        result(text.toString());
    }

    private static String plain(String text) {
        var kept = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (!Character.isISOControl(character) || character == '\n' || character == '\t') {
                kept.append(character);
            }
        }
        return kept.toString();
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }
}
