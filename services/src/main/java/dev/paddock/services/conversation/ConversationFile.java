package dev.paddock.services.conversation;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.PastedText;
import dev.paddock.services.io.TextFiles;
import dev.paddock.services.io.records.RecordFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a user's conversations or prompts. Each ends with a message of the user's, for a model to answer. */
public final class ConversationFile {
    private static final int MAX_CONVERSATIONS = 50_000;
    private static final int MAX_CHARS = 50_000_000;

    private static final int SHOWN_CHARS = 60;
    private static final int MAX_TITLE_LINES = 5;

    private final List<Conversation> conversations = new ArrayList<>();
    private long chars;
    private int skipped;

    private ConversationFile() {}

    /**
     * @param skipped how many records had no message of the user's
     * @param notes everything that was left out
     */
    public record Content(List<Conversation> conversations, int skipped, List<String> notes) {
        /** How the first conversation was understood, in a sentence. */
        public String first() {
            Conversation first = conversations.getFirst();
            List<Conversation.Turn> turns = first.chatHistory();
            return "The first has " + (first.memory().isBlank() ? "" : "the memory " + shown(first.memory()) + ", ")
                    + (first.prompt().isBlank() ? "" : "the scene " + shown(first.prompt()) + ", ")
                    + Units.count(turns.size(), "message") + ", and asks " + first.botName() + " to answer "
                    + shown(turns.getLast().message()) + ".";
        }
    }

    /** @throws BadInputException with the line, for whatever cannot be read */
    public static Content read(Path file) {
        var reading = new ConversationFile();
        List<String> notes =
                file.toString().toLowerCase(Locale.ROOT).endsWith(".txt") ? reading.text(file) : reading.records(file);
        if (reading.conversations.isEmpty()) {
            throw new BadInputException(file + " holds no message of a user's for a model to answer.");
        }
        return new Content(reading.conversations, reading.skipped, notes);
    }

    private List<String> records(Path file) {
        return new RecordFile(file, ConversationRecord::isHeader, ConversationRecord.EXPECTED)
                .read(
                        row -> {
                            Conversation whole = ConversationRecord.read(row);
                            int kept = add(whole);
                            if (kept == 0) {
                                row.leaveOut("record", "with no message to answer");
                            } else if (kept < whole.chatHistory().size()) {
                                row.leaveOut("answer", "to the last message");
                            }
                        },
                        _ -> {});
    }

    /** A prompt to a line, unless it is records under this name, such as a spreadsheet's "Unicode Text". */
    private List<String> text(Path file) {
        List<String> lines = TextFiles.read(file, MAX_CHARS)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        if (lines.isEmpty()) {
            return List.of();
        }
        if (lines.getFirst().matches("[\\[{]|\\[?\\{\\s*\".*")
                || lines.stream().limit(MAX_TITLE_LINES).anyMatch(ConversationFile::isTableHeader)) {
            return records(file);
        }
        if (lines.stream().anyMatch(line -> PastedText.isFence(line) && !line.contains(" "))) {
            throw new BadInputException(
                    file + ": " + PastedText.FENCE + ". Each line is a prompt; for longer ones, use JSON Lines.");
        }
        boolean headed = ConversationRecord.isHeader(Set.of(Fields.normalKey(lines.getFirst())));
        lines.stream()
                .skip(headed ? 1 : 0)
                .forEach(line ->
                        add(Conversation.plain().with(Conversation.plain().userName(), line)));
        return headed
                ? List.of("Left out the first line, " + Fields.quote(lines.getFirst()) + ", as a header.")
                : List.of();
    }

    private static boolean isTableHeader(String line) {
        Set<String> cells = Stream.of(line.split(line.contains("\t") ? "\t" : "[,;|]"))
                .map(cell -> Fields.normalKey(cell).replace("\"", ""))
                .collect(Collectors.toSet());
        return cells.size() > 1 && (line.contains("\t") || !line.contains(" ")) && ConversationRecord.isHeader(cells);
    }

    /** @return how many of its turns are kept, since a reference answer must never be sent */
    private int add(Conversation whole) {
        List<Conversation.Turn> turns = whole.chatHistory();
        int end = turns.size();
        while (end > 0
                && (turns.get(end - 1).sender().equals(whole.botName())
                        || turns.get(end - 1).message().isBlank())) {
            end--;
        }
        if (end == 0) {
            skipped++;
            return 0;
        }
        var conversation = new Conversation(
                whole.botName(), whole.userName(), whole.memory(), whole.prompt(), turns.subList(0, end));
        chars += conversation.transcript().length();
        if (conversations.size() == MAX_CONVERSATIONS || chars > MAX_CHARS) {
            throw new BadInputException("The limit is " + Units.count(MAX_CONVERSATIONS, "conversation") + " with "
                    + Units.count(MAX_CHARS, "character") + " in all. Bring a sample.");
        }
        conversations.add(conversation);
        return end;
    }

    private static String shown(String text) {
        String line = text.replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
        return '"'
                + (line.length() > 2 * SHOWN_CHARS
                        ? line.substring(0, SHOWN_CHARS) + " … " + line.substring(line.length() - SHOWN_CHARS)
                        : line)
                + '"';
    }
}
