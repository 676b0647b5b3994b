package dev.paddock.model.logs;

import dev.paddock.model.text.TerminalText;
import dev.paddock.model.text.Units;
import java.time.ZoneId;

/**
 * A line as the viewer shows it.
 *
 * @param count how many lines it stands for
 * @param context whether it is shown only for standing near a match
 */
public record LogRow(LogLine line, long count, boolean context) {
    public long sequence() {
        return line.sequence();
    }

    public String format(ZoneId zone) {
        String folded = count == 1
                ? ""
                : "(" + Units.number(count) + (TerminalText.barTitle(line.text()) == null ? " times) " : " updates) ");
        return line.heading(zone) + folded + line.message();
    }
}
