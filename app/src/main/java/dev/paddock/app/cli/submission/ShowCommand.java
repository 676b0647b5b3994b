package dev.paddock.app.cli.submission;

import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.evaluation.SafetyReport;
import dev.paddock.model.load.Profile;
import dev.paddock.model.load.ProfilePoint;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Descriptions;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Escapes;
import dev.paddock.model.text.Units;
import dev.paddock.services.submission.Submissions;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Show a submission: its configuration, stages, stress rounds and history.")
final class ShowCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ID")
    private SubmissionId id;

    private final Cli cli;

    ShowCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        Submissions submissions = cli.services().submissions();
        cli.services().leaderboards().refresh();
        Instant asked = submissions.now();
        SubmissionState state = cli.services().health().check(id);
        Instant answered = state.submission().health().answeredAt();
        if (state.serving()
                && state.submission().onCluster()
                && !state.submission().notAnswering()
                && answered != null
                && answered.isBefore(asked)) {
            cli.terminal.note("The cluster could not be asked; `paddock doctor` says why. The last completion was "
                    + Units.ago(answered, asked) + ".");
        }
        if (cli.json) {
            cli.terminal.json(cli.services().exports().detailed(state));
        } else {
            printText(state, submissions);
        }
        WaitOption.noteUnattended(cli, List.of(state));
        return ExitCode.DONE;
    }

    private void printText(SubmissionState state, Submissions submissions) {
        Submission submission = state.submission();
        ZoneId zone = ZoneId.systemDefault();
        cli.terminal.result(SubmissionText.line(state));
        state.problem().ifPresent(problem -> cli.terminal.result(problem.inFull()));
        section("Model", pairs(Descriptions.model(submission, zone)));
        section("Quality", quality(state));
        section("Tags", state.tags().stream().map(List::of));
        section("Generation", pairs(Descriptions.section(submission, "generation_params")));
        section("Formatter", pairs(Descriptions.section(submission, "formatter")));
        Optional.ofNullable(submission.reported())
                .ifPresent(page -> section("Import notes", page.notes().stream().map(List::of)));
        state.profile()
                .ifPresent(profile -> section(
                        "Profile: " + profile.describe(),
                        Stream.concat(
                                Stream.of(Profile.COLUMNS),
                                profile.points().stream().map(ProfilePoint::cells))));
        section(
                "Stages",
                state.stages().stream()
                        .map(stage -> List.of(
                                stage.name(),
                                Units.word(stage.state()),
                                stage.duration(submissions.now())
                                        .map(Units::duration)
                                        .orElse(Units.MISSING))));
        section(
                "Stress rounds",
                cli.services().rounds().stressRounds(id).stream()
                        .map(round -> List.of(
                                String.valueOf(round.number()),
                                round.describe() + (round.complete() ? "" : " (unfinished)"))));
        section(
                "History",
                cli.services().history().of(id).stream()
                        .map(entry -> List.of(
                                Units.timestamp(entry.at(), zone), entry.event(), entry.actor(), entry.reason())));
    }

    private Stream<List<String>> quality(SubmissionState state) {
        Rating rating = state.rating();
        SafetyReport safety = cli.services().evaluations().safety(id);
        return Stream.of(
                List.of(
                        "rating",
                        rating == null
                                ? "no votes yet"
                                : rating.describe() + " over " + Units.count(rating.battles(), "battle")
                                        + (rating.provisional() ? ", provisional. " : ". ") + rating.note()),
                List.of(
                        "family friendly",
                        safety.headline() + (safety.reason() == null ? "" : ". " + safety.reason())));
    }

    private void section(String title, Stream<List<String>> rows) {
        List<List<String>> indented = rows.map(
                        row -> Stream.concat(Stream.of(""), row.stream()).toList())
                .toList();
        if (!indented.isEmpty()) {
            cli.terminal.result("\n" + title);
            cli.terminal.table(indented);
        }
    }

    private static Stream<List<String>> pairs(Map<String, ?> values) {
        return values.entrySet().stream().map(entry -> List.of(entry.getKey(), Escapes.show(entry.getValue())));
    }
}
