package dev.paddock.services.targets.kubernetes.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LogPageTest {
    private static final Instant START = Instant.parse("2026-05-04T10:00:00Z");

    /** As a node answers: only lines from the given second on. */
    private static LogPage read(List<LogPage.Line> log, String unfinished, LogPosition from) throws IOException {
        String text = log.stream()
                .filter(line -> line.time().getEpochSecond() >= from.second())
                .map(line -> line.time() + " " + line.text() + "\n")
                .collect(joining());
        return LogPage.read(new ByteArrayInputStream((text + unfinished).getBytes(UTF_8)), from, false);
    }

    private static LogPage.Line line(long millis, String text) {
        return new LogPage.Line(START.plusMillis(millis), text);
    }

    @Property(seed = "11")
    void howeverReadsFallEveryLineComesOnce(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        var log = new ArrayList<LogPage.Line>();
        var collected = new ArrayList<LogPage.Line>();
        LogPosition position = LogPosition.START;
        long clock = 0;
        for (int round = 0; round < 30; round++) {
            for (int i = random.nextInt(6); i > 0; i--) {
                // Many share a timestamp, and stderr may be stamped a little before the line above it.
                clock += random.nextInt(3) * 400L;
                log.add(line(clock - random.nextInt(2) * 5L, "line " + log.size()));
            }
            LogPage page = read(log, START.plusMillis(clock) + " half a li", position);
            assertThat(page.continuous()).isTrue();
            collected.addAll(page.lines());
            position = page.next();
        }

        assertThat(collected).isEqualTo(log);
    }

    @Test
    void aBurstWithinOneSecondIsReadInPages() throws IOException {
        List<LogPage.Line> log = IntStream.range(0, LogPage.MAX_LINES + 7)
                .mapToObj(i -> line(0, "line " + i))
                .toList();

        LogPage first = read(log, "", LogPosition.START);
        LogPage second = read(log, "", first.next());

        assertThat(first.more()).isTrue();
        assertThat(second.lines()).isEqualTo(log.subList(LogPage.MAX_LINES, log.size()));
    }

    @Test
    void aRotatedLogIsNoticedAndNothingOfItIsSkipped() throws IOException {
        LogPosition position = read(List.of(line(0, "old"), line(1, "older file")), "", LogPosition.START)
                .next();

        LogPage page = read(List.of(line(5, "a"), line(6, "b"), line(7, "c")), "", position);

        assertThat(page.continuous()).isFalse();
        assertThat(page.lines()).map(LogPage.Line::text).containsExactly("a", "b", "c");
    }

    @Test
    void barsKeepTheirLastStateLongLinesAreCutAndAnEndedLogKeepsItsLastWords() throws IOException {
        String log = START + " 10%\r\u001b[32m100%\n" + START + " " + "x".repeat(100_000)
                + "\nunable to retrieve container logs\n" + START + " last";

        List<LogPage.Line> lines = LogPage.read(new ByteArrayInputStream(log.getBytes(UTF_8)), LogPosition.START, true)
                .lines();

        assertThat(lines).hasSize(3);
        assertThat(lines.getFirst().text()).isEqualTo("100%");
        assertThat(lines.get(1).text()).hasSizeLessThan(LogPage.MAX_LINE_BYTES);
        assertThat(lines.getLast().text()).isEqualTo("last");
    }
}
