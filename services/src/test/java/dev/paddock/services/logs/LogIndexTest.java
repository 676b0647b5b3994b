package dev.paddock.services.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.logs.LogFilter;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.testing.ServicesTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogIndexTest extends ServicesTest {
    private SubmissionId id;

    @BeforeEach
    void submit() {
        id = fixture.submit();
    }

    private void write(List<String> lines) {
        fixture.store.update(tx ->
                new LogTable(tx).append(new LogTable.Origin(id, null, "Upload", "job"), LogLine.Level.INFO, lines));
    }

    private LogIndex index(String text, int context) {
        return fixture.services
                .logs()
                .log(id, new LogFilter(text, false, null, null, LogLine.Level.INFO, context, false));
    }

    private static List<String> rows(LogIndex index) {
        var rows = new ArrayList<String>();
        index.forEach(
                1, Long.MAX_VALUE, row -> rows.add(row.sequence() + "x" + row.count() + (row.context() ? "-" : "")));
        return rows;
    }

    @Test
    void foldsRepeatsAndRedrawsAcrossBlocksAndAsTheLogGrows() {
        LogIndex index = index("", 0);
        write(List.of("start", "a:  1%|#", "a: 50%|##", "b: 10%|#"));
        write(Collections.nCopies(2 * LogIndex.BLOCK - 4, "again"));
        assertThat(rows(index)).containsExactly("1x1", "3x2", "4x1", "16384x16380");

        write(List.of("again", "end"));

        assertThat(rows(index)).containsExactly("1x1", "3x2", "4x1", "16385x16381", "16386x1");
        assertThat(rows(index("1%", 0)))
                .as("a search finds a state that was redrawn")
                .containsExactly("2x1");
    }

    @Test
    void agreesWithAPlainSearchWhereverTheMatchesFall() {
        var random = new Random(4);
        int length = 3 * LogIndex.BLOCK;
        var matches = new TreeSet<>(List.of(1, LogIndex.BLOCK, 2 * LogIndex.BLOCK + 2, length));
        random.ints(30, 1, length).forEach(matches::add);
        LogIndex index = index("NEEDLE", 3);
        IntStream.rangeClosed(1, length)
                .mapToObj(line -> (matches.contains(line) ? "needle " : "hay ") + line)
                .gather(Gatherers.windowFixed(1024))
                .forEach(chunk -> {
                    write(chunk);
                    index.counts(1);
                });

        List<Long> expected = IntStream.rangeClosed(1, length)
                .filter(line -> !matches.subSet(line - 3, line + 4).isEmpty())
                .mapToObj(line -> (long) line)
                .toList();
        assertThat(rows(index))
                .isEqualTo(expected.stream()
                        .map(line -> line + "x1" + (matches.contains(line.intValue()) ? "" : "-"))
                        .toList());
        assertThat(index.shown(length, -1, length)).isEqualTo(expected.reversed());
        assertThat(index.counts(9)).isEqualTo(new LogIndex.Counts(length, length, matches.size(), 0));
    }

    @Test
    void showingTheEndReadsOnlyTheEnd() {
        IntStream.range(0, 4)
                .forEach(block -> write(IntStream.range(0, LogIndex.BLOCK)
                        .mapToObj(line -> block + " " + line)
                        .toList()));
        LogIndex index = index("", 0);

        assertThat(index.rows(index.shown(Long.MAX_VALUE, -1, 1))
                        .getFirst()
                        .line()
                        .text())
                .isEqualTo("3 8191");
        assertThat(index.counts(0).read()).isEqualTo(LogIndex.BLOCK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"job: Said", "\"hi\" in c:\\tmp", "É", "upload", "\t"})
    void findsTextThatIsStoredEscapedOrInAnotherColumn(String text) {
        write(List.of("said \"Hi\" in C:\\tmp\té"));

        assertThat(rows(index(text, 0))).containsExactly("1x1");
    }
}
