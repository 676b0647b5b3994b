package dev.paddock.services.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.pages.Page;
import dev.paddock.model.pages.PageLog;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Reported;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.PythonLiteral;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.engine.RunTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.Json;
import dev.paddock.services.load.StressTable;
import dev.paddock.services.logs.LogTable;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.submission.export.SubmissionJson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** A submission as a Chaiverse page. An imported one is written as it came. */
final class PageExport {
    /** Paddock's own fields, which would mean nothing in another workspace. */
    private static final Set<String> LEFT_OUT = Set.of(
            "target",
            "endpoint",
            "replicas",
            "serving",
            "endpoints",
            "deployment",
            "shares_with",
            "kv_cache",
            "tags",
            "answering",
            "problem");

    private PageExport() {}

    /** @throws BadInputException if its log is too long for a page */
    static String of(Transaction tx, SubmissionId id) {
        SubmissionState state = new SubmissionSearch(tx).state(id);
        Reported reported = state.submission().reported();
        List<LogLine> lines = log(tx, id);
        List<String> log = reported != null
                ? lines.stream().map(LogLine::text).toList()
                : PageLog.of(
                        id,
                        new RunTable(tx).of(id),
                        lines,
                        new StressTable(tx).of(id),
                        new EventTable(tx).of(id),
                        tx.now());
        String page = Page.head(reported != null ? reported.fields() : fields(state)) + Page.MARKER + "\n"
                + log.stream().map(line -> line + "\n").collect(joining());
        requireFits(id, page.getBytes(UTF_8).length, page.lines().count());
        return page;
    }

    private static List<LogLine> log(Transaction tx, SubmissionId id) {
        var lines = new ArrayList<LogLine>();
        var chars = new AtomicLong();
        new LogTable(tx).scan(id, 1, Long.MAX_VALUE, line -> {
            requireFits(id, chars.addAndGet(line.text().length() + 1L), line.sequence());
            lines.add(line);
        });
        return lines;
    }

    private static void requireFits(SubmissionId id, long size, long lines) {
        if (size > Page.MAX_BYTES || lines > Page.MAX_LINES) {
            throw new BadInputException(
                    "The log of " + id + " is too long for a page, which may have " + Units.bytes(Page.MAX_BYTES)
                            + " in " + Units.count(Page.MAX_LINES, "line") + ". Export its incident bundle instead.");
        }
    }

    private static Map<String, String> fields(SubmissionState state) {
        var fields = new LinkedHashMap<String, String>();
        Json.read(Json.write(SubmissionJson.of(state)), JsonNode.class).forEachEntry((key, value) -> {
            if (!value.isNull() && !LEFT_OUT.contains(key)) {
                fields.put(
                        key,
                        value.isTextual()
                                ? value.asText()
                                : PythonLiteral.write(Json.MAPPER.convertValue(value, Object.class)));
            }
        });
        return fields;
    }
}
