package dev.paddock.services.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.engine.Run;
import dev.paddock.model.engine.RunState;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.engine.StageRun;
import dev.paddock.model.load.Sample;
import dev.paddock.model.load.StressRound;
import dev.paddock.model.logs.LogLine;
import dev.paddock.model.pages.ImportedPage;
import dev.paddock.model.pages.Page;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.leaderboard.LeaderboardField;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import dev.paddock.services.engine.Journal;
import dev.paddock.services.io.Json;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.submission.export.SubmissionJson;
import dev.paddock.services.testing.Pages;
import dev.paddock.services.testing.ServicesTest;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class PageImportsTest extends ServicesTest {
    private static final SubmissionId ID = SubmissionId.parse(Pages.ID);

    private PageImports.PageResult add(String text) {
        return fixture.services.pages().text(text);
    }

    private SubmissionId shared(String name) {
        Path page = Path.of(System.getProperty("shared.data"), "pages", name + ".txt");
        assumeTrue(Files.exists(page), "needs the sample page " + page);
        PageImports.PageResult result =
                fixture.services.pages().files(List.of(page), _ -> {}).getFirst();
        assertThat(result.notes())
                .as("every round agrees with its samples, and nothing is missing")
                .isEmpty();
        return result.id();
    }

    private List<String> stages(SubmissionId id) {
        return fixture.state(id).stages().stream()
                .map(stage -> stage.name() + " " + Units.word(stage.state()) + " " + stage.reportedSeconds())
                .toList();
    }

    private List<LogLine> log(SubmissionId id) {
        var lines = new ArrayList<LogLine>();
        fixture.services.logs().readLog(id, 0, lines::add);
        return lines;
    }

    private String page(SubmissionId id) throws IOException {
        var out = new StringWriter();
        fixture.services.pages().export(id).writeTo(out);
        return out.toString();
    }

    @Test
    void anotherModelsFailedTeardownIsKeptAndChangesNothing() {
        SubmissionId id = shared("vllm-prequantized");

        assertThat(stages(id))
                .containsExactly(
                        "VLLMUploader done 146.87",
                        "VLLMTemplater done 2.27",
                        "VLLMDeployer done 251.86",
                        "StressChecker done 72.16",
                        "OfflineFamilyFriendlyTriggerPipeline done 4.4");
        assertThat(fixture.state(id).failedRun()).isEmpty();
        assertThat(log(id))
                .filteredOn(line -> line.text().contains("TeardownError('401")
                        || line.text().contains("MKMLDeleter"))
                .extracting(LogLine::about)
                .containsExactly("qwen-qwen3-4b-instruct-2507_v1", "qwen-qwen3-4b-instruct-2507_v1");
        assertThat(fixture.events(id)).containsExactly("deployed", "inactive", "torndown", "imported");
        assertThat(fixture.services.evaluations().safety(id).headline()).isEqualTo("not scored");
    }

    @Test
    void theOtherRealPagesKeepTheirRoundsRunsAndFigures() throws IOException {
        SubmissionId retried = shared("mkml-stress-retry");
        SubmissionId unscored = shared("mkml-scorer-failed");
        SubmissionId spaced = shared("vllm-fp8-blank-lines");

        StressRound first = fixture.services.rounds().stressRounds(retried).getFirst();
        assertThat(first.samples().getFirst())
                .extracting(Sample::outcome, Sample::latencySeconds, Sample::startedAt)
                .containsExactly(Sample.Outcome.TIMEOUT, null, null);
        assertThat(first.summary().orElseThrow().percentile(99)).isEqualTo(19.432959699630736);
        assertThat(fixture.state(retried).safetyShare()).contains(0.5078);
        assertThat(fixture.state(unscored).runs())
                .extracting(Run::state)
                .containsExactly(RunState.DONE, RunState.FAILED, RunState.FAILED, RunState.FAILED);
        assertThat(fixture.state(unscored).submission().spec())
                .extracting(Spec::platform, Spec::quantization)
                .containsExactly("mkml", "q4");
        assertThat(fixture.state(unscored).throughput()).contains(1.96);
        assertThat(fixture.state(spaced).submission().spec().generationParams().stoppingWords())
                .containsExactly("</s>", "You:", "\n", "####\n", "####");
        for (SubmissionId id : List.of(retried, unscored, spaced)) {
            assertThat(log(id)).allMatch(line -> line.about() == null && line.time() == null);
            assertThat(add(page(id)).outcome()).isEqualTo(PageImports.Outcome.UNCHANGED);
        }
    }

    @Test
    void olderWordingAndUnknownFieldsAreRead() {
        assertThat(add(Pages.text("deployed")).notes()).isEmpty();

        assertThat(stages(ID))
                .containsExactly("MKMLizer done 61.25", "ISVCDeployer done 30.0", "StressChecker done 12.1");
        assertThat(log(ID)).filteredOn(line -> line.about() != null).hasSize(8);
        assertThat(fixture.events(ID)).containsExactly("deployed", "imported");
        assertThat(Json.write(SubmissionJson.of(fixture.state(ID))))
                .contains(
                        "\"developer_uid\":\"4711\"",
                        "\"reward_repo\":\"acme/reward\"",
                        "\"family_friendly_score\":null",
                        "\"celo_rating\":1201.5",
                        "\"max_input_tokens\":null");
        assertThat(fixture.services.rounds().stressRounds(ID).getFirst().samples())
                .extracting(Sample::outcome, Sample::httpStatus)
                .containsExactly(tuple(Sample.Outcome.FAILED, null), tuple(Sample.Outcome.OK, 200));
        assertThat(fixture.services.leaderboards().of(Pool.REPORTED).standings())
                .singleElement()
                .satisfies(row -> assertThat(LeaderboardField.valuesOf(row, Pool.REPORTED))
                        .containsEntry("celo_rating", 1201.5)
                        .containsEntry("ci_low", null));
        assertThat(fixture.services.leaderboards().of(Pool.PEOPLE).standings()).isEmpty();
    }

    @Test
    void aFigureThatItsSamplesDoNotGiveIsShown() {
        assertThat(add(Pages.text("deployed").replace("90th percentile: 10.0", "90th percentile: 10.2"))
                        .notes())
                .containsExactly("Stress round 1: The page prints p90 as 10.2 s, but its samples give 10.0 s.");
    }

    @Test
    void aDeployedRecordOwnsNothingButReservesItsVersionAndCanBeResubmitted() {
        add(Pages.text("deployed"));
        target.servers.obstacle = StageException.failed("It was contacted.", "");
        fixture.services.health().checkLocal();

        assertThat(fixture.services.health().check(ID).submission().problem()).isNull();
        assertThat(fixture.services.submissions().active()).isEmpty();
        assertThat(Action.values())
                .allSatisfy(action ->
                        assertThatThrownBy(() -> fixture.act(action, ID)).hasMessageContaining("owns nothing"));
        assertThatThrownBy(() -> fixture.services.loadTests().stressPlan(ID)).hasMessageContaining("owns nothing");
        Submitter submitter = fixture.services.submitter();
        Submission old = fixture.state(ID).submission();
        Submitter.Draft next = submitter.draft(fixture.services.resubmissions().startingPoint(old, null), null);
        assertThat(fixture.resubmit(old, next.spec().toDocument(), null, false)).hasToString("acme-old-7b_v13");
        assertThat(next.spec().generationParams().stoppingWords()).containsExactly("\n", "it's");
        assertThat(next.spec().platform()).isEqualTo("vllm");
    }

    @Test
    void importingAgainUpdatesButACutCopyNeverReplacesAWholeOne() {
        String later = Pages.text("torndown");
        add(Pages.text("deployed"));
        int lines = log(ID).size();

        assertThat(add(later).outcome()).isEqualTo(PageImports.Outcome.UPDATED);
        assertThat(add(Pages.text("deployed").replace("num_battles: 6000", "num_battles: 10"))
                        .outcome())
                .isEqualTo(PageImports.Outcome.UNCHANGED);
        assertThat(add(later.substring(0, later.indexOf("2 requests"))).describe())
                .contains("earlier import has more", "inside StressChecker");

        assertThat(fixture.state(ID).submission().status()).isEqualTo(Status.TORNDOWN);
        assertThat(log(ID)).hasSize(lines);
        assertThat(stages(ID)).hasSize(3);
    }

    @Test
    void whatPaddockRanIsNeverChangedAndExportsAsAPageThatReadsTheSame() throws IOException {
        fixture.startEngine();
        target.model.failNext(1);
        SubmissionId id = fixture.deploy();
        Journal.of(id, fixture.store, null).info("Running pipeline stage Impostor\nResubmit model");
        SubmissionState before = fixture.state(id);

        assertThat(add(page(id)).describe()).contains("clashes with a submission that Paddock ran");
        assertThat(fixture.state(id)).isEqualTo(before);

        ImportedPage read = ImportedPage.read(page(id), fixture.store.now());
        assertThat(read.notes()).isEmpty();
        assertThat(read.submission().spec()).isEqualTo(before.submission().spec());
        assertThat(read.timeline().runs().getFirst().stages())
                .extracting(StageRun::name, StageRun::state, stage -> stage.duration(Instant.EPOCH))
                .isEqualTo(before.stages().stream()
                        .map(stage -> tuple(stage.name(), stage.state(), stage.duration(Instant.EPOCH)))
                        .toList());
        assertThat(read.timeline().rounds())
                .extracting(StressRound::failed, StressRound::summary)
                .isEqualTo(fixture.services.rounds().stressRounds(id).stream()
                        .map(round -> tuple(round.failed(), round.summary()))
                        .toList());
    }

    @Test
    void aFolderIsReadWhateverElseIsInItAndHoweverItWasSaved() throws IOException {
        Path pages = Files.createDirectories(folder.resolve("pages/inner"));
        String page = Pages.text("deployed");
        Files.writeString(pages.resolve("a.txt"), page);
        Files.writeString(
                pages.resolve("b.txt"),
                "\uFEFFSaved page\n\n" + page.replace("\n", "\r\n\r\n").replace("status: ", "Status:\u00A0"),
                StandardCharsets.UTF_16LE);
        Files.writeString(pages.resolve("c.html"), "<html></html>");
        Files.writeString(pages.resolve("d.txt"), page + page);
        Files.writeString(pages.resolve("e.txt"), page + "x".repeat(1_000_001));
        Files.write(pages.resolve("f.png"), new byte[] {-119, 80, 78, 71, 0});
        Files.writeString(pages.resolve(".hidden"), "");
        Files.writeString(pages.resolve("g.txt"), page + "x\n".repeat(Page.MAX_LINES));
        byte[] cut = (page.replace("_v12", "_v13") + "█").getBytes(UTF_8);
        Files.write(pages.resolve("h.txt"), Arrays.copyOf(cut, cut.length - 1));

        List<PageImports.PageResult> results =
                fixture.services.pages().files(List.of(folder.resolve("pages")), _ -> {});

        assertThat(PageImports.summary(results)).isEqualTo("2 imported, 1 unchanged, 5 refused.");
        assertThat(results.stream().map(PageImports.PageResult::describe).collect(joining()))
                .contains(
                        "c.html is HTML",
                        "d.txt holds more than one page",
                        "e.txt has a line longer",
                        "f.png is neither");
    }

    @Test
    void aPageCutAnywhereIsRefusedOrSaysSoAndNeverGivesAWrongFigure() {
        String page = Pages.text("deployed");
        for (int length = 0; length < page.indexOf(Pages.ID + " status is now deployed"); length++) {
            String cut = page.substring(0, length);
            if (!cut.contains("submission_id: " + Pages.ID + "\n")) {
                assertThatThrownBy(() -> ImportedPage.read(cut, Instant.EPOCH)).isInstanceOf(BadInputException.class);
                continue;
            }
            ImportedPage read = ImportedPage.read(cut, Instant.EPOCH);
            assertThat(String.join(" ", read.notes())).as(cut).containsAnyOf("cut off", "log is missing");
            assertThat(String.join(" ", read.notes())).doesNotContain("prints");
            assertThat(read.submission().reported().number("celo_rating").orElse(1201.5))
                    .isEqualTo(1201.5);
        }
    }

    @Test
    void aShuffledPageIsStoredWithEveryLineOrRefused() {
        var random = new Random(9);
        int stored = 0;
        for (int trial = 0; trial < 300; trial++) {
            var lines = new ArrayList<>(Pages.text("failed")
                    .replace("_v12", "_v" + (100 + trial))
                    .lines()
                    .limit(62)
                    .toList());
            for (int i = 0; i < 4; i++) {
                Collections.swap(lines, random.nextInt(lines.size()), random.nextInt(lines.size()));
                int at = random.nextInt(lines.size());
                lines.set(
                        at,
                        new StringBuilder(lines.get(at))
                                .insert(
                                        random.nextInt(lines.get(at).length() + 1),
                                        List.of("9999999999", "-", "'", "e9", ":", "{")
                                                .get(random.nextInt(6)))
                                .toString());
            }
            String text = String.join("\n", lines) + "\n";
            PageImports.PageResult result = add(text);
            if (result.outcome() == PageImports.Outcome.IMPORTED) {
                stored++;
                assertThat(log(result.id()))
                        .extracting(LogLine::text)
                        .isEqualTo(Page.parse(text).log());
                assertThat(Json.write(SubmissionJson.detailed(
                                fixture.state(result.id()),
                                fixture.services.rounds().stressRounds(result.id()),
                                List.of(),
                                Instant.EPOCH)))
                        .contains("import_notes");
            }
        }
        assertThat(stored).isGreaterThan(200);
    }

    @Test
    void anIncidentBundleHasEverythingButSecrets() throws IOException {
        add(
                Pages.text("failed")
                        + "Authorization: Bearer abcdefghijklmnopqrstuvwxyz s3cr3t-token --api-key sk-12345\nAuthorization: Basic dXNlcjpw\nsecret_key   = zzzzzz, password = \"two words\" sk-proj-qqqqqqqqqqqqqqqqqqqq\n");
        var files = new HashMap<String, String>();

        fixture.services.exports().bundle(ID, folder.resolve("incident.zip"));

        try (var zip = new ZipFile(folder.resolve("incident.zip").toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                files.put(entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
            }
        }
        assertThat(files)
                .containsOnlyKeys(
                        "submission.json",
                        "spec.json",
                        "events.csv",
                        "log.txt",
                        "stress.csv",
                        "stress-summary.csv",
                        "profile.csv");
        assertThat(files.get("log.txt"))
                .contains("too slow", "password=[secret]")
                .doesNotContain("hunter2", "abcdefgh", "s3cr3t", "sk-12345", "dXNl", "zzzz", "words", "qqqq");
        assertThat(Json.read(files.get("submission.json"), JsonNode.class)
                        .at("/problem/cause")
                        .asText())
                .contains("too slow");
        assertThat(files.get("stress.csv")).contains(Pages.ID + ",1,1,,,failed,");
    }

    @Test
    void aBlendIsARecordThatNeitherServesNorCanBeResubmittedButCanBeRemoved() {
        PageImports pages = fixture.services.pages();
        PageImports.PageResult result = pages.text("""
            submission_id: blend_mixed_2025-03-09
            status: deployed
            timestamp: 2025-03-09T08:00:00+00:00
            num_battles: 900
            num_wins: 500
            celo_rating: 1210.0
            submission_type: blend
            submissions: ['oak_v1', 'elm_v4']
            """);
        SubmissionId id = SubmissionId.parse("blend_mixed_2025-03-09");

        assertThat(result.describe())
                .isEqualTo(id + " imported. It is a blend of oak_v1, elm_v4, so it cannot be resubmitted.");
        assertThat(SubmissionJson.of(fixture.state(id)).path("answering").isNull())
                .isTrue();
        assertThat(fixture.services.submissions().ownCounts()).isEmpty();
        assertThatThrownBy(() -> fixture.services
                        .resubmissions()
                        .startingPoint(fixture.state(id).submission(), null))
                .hasMessageContaining("is a blend");

        SubmissionId own = fixture.submit();
        assertThatThrownBy(() -> pages.remove(List.of(id, own))).hasMessageContaining("was not imported");
        assertThat(fixture.services.leaderboards().of(Pool.REPORTED).standings())
                .hasSize(1);

        pages.remove(List.of(id));
        assertThatThrownBy(() -> fixture.state(id)).hasMessageContaining("no submission");
        assertThat(fixture.services.leaderboards().of(Pool.REPORTED).standings())
                .isEmpty();
    }
}
