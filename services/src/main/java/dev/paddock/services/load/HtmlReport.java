package dev.paddock.services.load;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.load.LatencyFigure;
import dev.paddock.model.load.LoadFigures;
import dev.paddock.model.load.OverlayCharts;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.load.RoundCharts;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.load.compare.Change;
import dev.paddock.model.load.compare.Comparison;
import dev.paddock.model.load.compare.Side;
import dev.paddock.model.submission.Descriptions;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Escapes;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** One page that needs no other file, no script and no network. */
public final class HtmlReport {
    private static final int CHART_WIDTH = 540;
    private static final int CHART_HEIGHT = 300;

    private final StringBuilder body = new StringBuilder();
    private final String title;
    private final Secrets secrets;

    public HtmlReport(String subject, Instant now, Secrets secrets) {
        this.secrets = secrets;
        this.title = "Paddock report: " + subject;
        element("h1", "", title);
        element("p", "muted", "Made " + Units.timestamp(now, ZoneOffset.UTC) + " UTC");
    }

    public void comparison(Comparison comparison) {
        element("h2", "", "Against " + comparison.names().getFirst());
        warnings(comparison.warnings());
        for (String side : comparison.names().subList(1, comparison.sides().size())) {
            element("h3", "", side);
            table(Change.COLUMNS, comparison.changesOf(side).stream().map(Change::cells));
        }
        charts(comparison.charts());
        element(
                "h3",
                "",
                comparison.differences().isEmpty() ? "The configurations are the same" : "Configuration differences");
        table(
                Stream.concat(Stream.of("Field"), comparison.names().stream()).toList(),
                comparison.differences().stream().map(Comparison.Difference::cells));
    }

    public void submission(Side side) {
        Submission submission = side.state().submission();
        element("h2", "", submission.id() + (submission.imported() ? ", as its imported page reports" : ""));
        body.append("<div class=\"row\">\n");
        pairs("Model", Descriptions.model(submission, ZoneOffset.UTC));
        pairs("Generation", Descriptions.section(submission, "generation_params"));
        body.append("</div>\n");
        Optional.ofNullable(side.round())
                .ifPresentOrElse(this::round, () -> element("p", "muted", "It has no stress round."));
        side.state().profile().ifPresentOrElse(this::profile, () -> element("p", "muted", "It has no profile."));
    }

    public HtmlReport round(StressRound round) {
        LoadFigures load = LoadFigures.of(round);
        element(
                "h3",
                "",
                "Round " + round.number() + ": "
                        + (round.conditions() == null
                                ? round.load()
                                : round.conditions().plan().describe()));
        element("p", "", round.describe() + (round.complete() ? "" : " (unfinished)"));
        warnings(Stream.concat(round.disagreement().stream(), load.warnings().stream())
                .toList());
        body.append("<div class=\"row\">\n");
        table(
                List.of("Latency", "All requests", "Healthy only"),
                LatencyFigure.of(round).stream().map(figure -> List.of(figure.name(), figure.all(), figure.healthy())));
        pairs("Load", load.describe());
        body.append("</div>\n");
        charts(RoundCharts.of(round));
        return this;
    }

    public HtmlReport profile(Profile profile) {
        element("h3", "", "Profile");
        element("p", "", profile.describe());
        warnings(profile.warnings());
        body.append("<div class=\"row\">\n");
        table(Profile.COLUMNS, profile.points().stream().map(ProfilePoint::cells));
        charts(List.of(OverlayCharts.throughput(Map.of("profile", profile))));
        body.append("</div>\n");
        return this;
    }

    public SafeFiles.Content page(String stylesheet) {
        return out -> out.append("""
                <!doctype html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                """)
                .append("<title>" + text(title) + "</title>\n<style>\n" + stylesheet + "</style>\n")
                .append(body)
                .append("</html>\n");
    }

    private void warnings(List<String> warnings) {
        warnings.forEach(warning -> element("p", "warning", warning));
    }

    private void pairs(String heading, Map<String, ?> values) {
        table(
                List.of(heading, ""),
                values.entrySet().stream().map(entry -> List.of(entry.getKey(), Escapes.show(entry.getValue()))));
    }

    private void table(List<String> header, Stream<List<String>> rows) {
        String cells = rows.map(row -> row("td", row)).collect(joining());
        body.append(cells.isEmpty() ? "" : "<table>\n" + row("th", header) + cells + "</table>\n");
    }

    private String row(String tag, List<String> cells) {
        return cells.stream()
                .map(cell -> "<" + tag + ">" + text(cell) + "</" + tag + ">")
                .collect(joining("", "<tr>", "</tr>\n"));
    }

    private void charts(List<Chart> charts) {
        body.append("<div class=\"row\">\n");
        charts.forEach(chart -> body.append("<figure><figcaption>" + text(chart.title()) + "</figcaption>\n"
                + Svg.of(chart, CHART_WIDTH, CHART_HEIGHT, this::text) + "</figure>\n"));
        body.append("</div>\n");
    }

    private void element(String tag, String styleClass, String content) {
        body.append("<" + tag + (styleClass.isEmpty() ? "" : " class=\"" + styleClass + "\"") + ">" + text(content)
                + "</" + tag + ">\n");
    }

    private String text(String raw) {
        return StringEscapeUtils.escapeXml10(secrets.redact(raw));
    }
}
