package dev.paddock.model.pages;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.submission.Status;
import dev.paddock.model.text.Units;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one line of a page's log says.
 *
 * @param subject the submission, job, service or stage that it names, or else empty
 * @param detail a status, a cause or a figure, or else empty
 */
record LogEvent(Type kind, String subject, String detail) {
    private static final String ID = "([\\w-]{1,100}_v\\d{1,9})";
    private static final String RESOURCE = "([a-z0-9-]{1,100}-v\\d{1,9}(?:-[a-z]{1,20}){0,3})";
    static final String NUMBER = "(\\d{1,9}(?:\\.\\d{1,30})?(?:e-\\d{1,2})?)";

    /** Each pattern's first group is the subject, and its second the detail. */
    @SuppressWarnings("ImmutableEnumChecker") // A Pattern is immutable.
    enum Type {
        OUTPUT(RESOURCE + ":(?: |$)()"),
        RUN_START("run pipeline (?!stage)()()"),
        STAGE_START("Running pipeline stage (\\w{1,100})$()"),
        STAGE_END("Pipeline stage (\\w{1,100}) completed in " + NUMBER + " ?s"),
        FAILURE("clean up pipeline due to error=()(.*)"),
        STATUS(ID + " status is now (\\w+.*)"),
        TEARDOWN("\\S{1,200} requested tearing down of " + ID + "()"),
        NO_RESPONSE("Failed to get response for submission ([\\w.-]{1,200})()"),
        MENTION("(?:Starting job with name|Waiting for job on|Stopping job with name|Job|"
                + "(?:Creating |Waiting for |Tearing down |Deleting )?inference service|Checking if service|(?:Toredown|Tore down|Deleted) service) "
                + "([\\w-]{1,100}[_-]v\\d{1,9}(?:-[a-z]{1,20}){0,3})\\b()"),
        HEALTHY("Received healthy response to inference request (?:with status code (\\d{3}) )?in " + NUMBER + "s"),
        UNHEALTHY("Received (?:unhealthy|no) response to inference request(?: with status code (\\d{3}))?(?: in "
                + NUMBER + "s)?"),
        REQUESTS("()(\\d{1,7}) requests$"),
        FAILED_REQUESTS("()(\\d{1,7}) failed requests$"),
        PERCENTILE("(\\d{1,2})th percentile: " + NUMBER + "$"),
        MEAN("mean time: ()" + NUMBER + "$"),
        OTHER("()()");

        private final Pattern pattern;

        Type(String pattern) {
            this.pattern = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
        }
    }

    private static final List<Type> KINDS = List.of(Type.values());

    static LogEvent of(String line) {
        String text = Page.plain(line);
        Matcher match = Type.OTHER.pattern.matcher(text);
        for (Type kind : KINDS) {
            if (match.usePattern(kind.pattern).lookingAt()) {
                return new LogEvent(
                        kind, requireNonNullElse(match.group(1), ""), requireNonNullElse(match.group(2), ""));
            }
        }
        throw new IllegalStateException("OTHER matches every line");
    }

    /** Whether it names a submission, or a job or service of one. */
    boolean namesOwner() {
        return kind == Type.OUTPUT
                || kind == Type.STATUS
                || kind == Type.TEARDOWN
                || kind == Type.MENTION
                || kind == Type.NO_RESPONSE;
    }

    /** What is left of it as a page's last line, where a figure or a status may have been cut short. */
    LogEvent atTheEnd() {
        boolean cutStatus = kind == Type.STATUS
                && Stream.concat(
                                Stream.of("protected"),
                                Stream.of(Status.values()).map(Units::word))
                        .anyMatch(word -> word.startsWith(detail) && !word.equals(detail));
        return cutStatus || kind == Type.MEAN || kind == Type.PERCENTILE ? new LogEvent(Type.OTHER, "", "") : this;
    }

    boolean ofStress() {
        return kind.compareTo(Type.HEALTHY) >= 0 && kind != Type.OTHER;
    }
}
