package dev.paddock.services.workspace.sample;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.rating.Battle;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.EloScale;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.ReplyPair;
import dev.paddock.model.rating.Winner;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.targets.TargetId;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.rating.BattleTable;
import dev.paddock.services.rating.RatingTable;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.submission.SubmissionSearch;
import dev.paddock.services.targets.TargetTable;
import dev.paddock.services.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fills a workspace with made-up submissions. They are on a target that no engine works on and nothing can reach. */
public final class SampleWorkspace {
    public static final int USUAL_SIZE = 200;
    static final int MAX_SIZE = 1_000_000;
    private static final int PER_WRITE = 2000;
    private static final int DAYS_OF_VOTES = 5;

    private SampleWorkspace() {}

    /** The sample that belongs to a workspace. */
    public static Path beside(Path workspace) {
        return Path.of(workspace + "-sample");
    }

    /**
     * Its store appears only when it is whole. A sample of that size is left as it is.
     *
     * @param progress hears how many submissions are done
     * @throws BadInputException if the folder has any other store
     */
    public static void fill(Path folder, int size, InstantSource clock, IntConsumer progress) {
        if (size < 1 || size > MAX_SIZE) {
            throw new BadInputException("A sample has from 1 to " + Units.count(MAX_SIZE, "submission") + ".");
        }
        Workspace workspace = Workspace.open(folder, Map.of());
        var secrets = new Secrets(Map.of());
        if (workspace.settings().database() != null || Files.exists(workspace.database())) {
            requireSample(workspace, size, secrets);
            return;
        }
        Path draft = workspace.folder().resolve("." + UUID.randomUUID() + ".tmp");
        try {
            Path file = Files.createDirectory(draft).resolve("sample.db");
            try (Store store = Store.open(file, clock, secrets)) {
                generate(store, size, progress);
            }
            Files.move(file, workspace.database());
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Could not write " + workspace.database() + ": " + SafeFiles.reason(e) + ".", e);
        } finally {
            SafeFiles.deleteTree(draft);
        }
    }

    private static void requireSample(Workspace workspace, int size, Secrets secrets) {
        try (Store store = workspace.openStore(secrets)) {
            if (!store.read(tx -> new TargetTable(tx).isSample())) {
                throw new BadInputException(workspace.folder()
                        + " is a real workspace, and was left as it is. Name a new folder with --workspace.");
            }
            int has = store.read(tx -> new SubmissionSearch(tx).counts(SubmissionQuery.ALL)).values().stream()
                    .mapToInt(Integer::intValue)
                    .sum();
            if (has != size) {
                throw new BadInputException(workspace.folder() + " has a sample of " + Units.count(has, "submission")
                        + ". Delete that folder, or name a new one with --workspace.");
            }
        }
    }

    private static void generate(Store store, int size, IntConsumer progress) {
        var random = new Random(1);
        Instant now = store.now();
        var rated = new ArrayList<SubmissionId>();
        var swept = new ArrayList<SubmissionId>();
        for (int done = 0; done < size; done += PER_WRITE) {
            int from = done;
            Pause.checkCancelled();
            store.update(tx -> IntStream.range(from, Math.min(size, from + PER_WRITE))
                    .forEach(i -> {
                        int age = size - 1 - i;
                        var submission = new SampleSubmission(tx, now, age, random);
                        submission.write().ifPresent(rated::add);
                        if (SampleSubmission.SWEPT.contains(age)) {
                            swept.add(submission.id());
                        }
                    }));
            progress.accept(Math.min(size, from + PER_WRITE));
        }
        if (swept.size() == SampleSubmission.SWEPT.size()) {
            store.update(tx -> SampleProduction.write(tx, swept));
        }
        store.update(SampleMetrics::write);
        store.update(tx -> new TargetTable(tx).setReadOnly(TargetId.SAMPLE.name(), true));
        for (int day = DAYS_OF_VOTES; day >= 1 && rated.size() > 1; day--) {
            Instant at = now.minus(Duration.ofDays(day - 1L)).minusSeconds(60);
            store.update(tx -> vote(tx.at(at), rated, random));
        }
    }

    private static void vote(Transaction tx, List<SubmissionId> models, Random random) {
        // The others were deactivated for their ratings.
        Set<SubmissionId> serving = new SubmissionSearch(tx)
                .active().stream().map(SubmissionState::id).collect(Collectors.toSet());
        ToDoubleFunction<SubmissionId> strength = id ->
                new Random(id.toString().hashCode() * 7919L).nextGaussian() * 0.15 - (serving.contains(id) ? 0 : 0.9);
        var battles = new ArrayList<Battle>();
        for (int i = 0; i < 60 * models.size(); i++) {
            int first = random.nextInt(models.size());
            SubmissionId left = models.get(first);
            SubmissionId right = models.get((first + 1 + random.nextInt(models.size() - 1)) % models.size());
            boolean leftWins = random.nextDouble()
                    < 1 / (1 + Math.exp(strength.applyAsDouble(right) - strength.applyAsDouble(left)));
            battles.add(new Battle(
                    new ReplyPair(UUID.randomUUID().toString(), Conversation.opening("", ""), left, "", right, ""),
                    BattleSource.API,
                    leftWins ? Winner.LEFT : Winner.RIGHT,
                    "sample",
                    tx.now()));
        }
        new BattleTable(tx).addNew(battles);
        new RatingTable(tx)
                .save(
                        Pool.PEOPLE,
                        new RatingTable(tx).version(Pool.PEOPLE).changes(),
                        EloScale.rate(
                                new BattleTable(tx).tally(Pool.PEOPLE),
                                null,
                                new RatingTable(tx).all(Pool.PEOPLE),
                                models.stream().map(SubmissionId::toString).collect(Collectors.toSet())));
    }
}
