package dev.paddock.services.rating;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.history.Event;
import dev.paddock.model.history.EventType;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.rating.BattleImport;
import dev.paddock.model.rating.BattleSource;
import dev.paddock.model.rating.EloScale;
import dev.paddock.model.rating.Pool;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.Pause;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Files of battles: bringing them in, and taking them out again. */
public final class BattleImports {
    private final Store store;
    private final Ratings ratings;
    private final String actor;

    /**
     * @param file the import that now holds these battles
     * @param added false if the workspace had them already
     */
    public record Imported(BattleImport file, boolean added, String message) {}

    public BattleImports(Store store, Ratings ratings, String actor) {
        this.store = store;
        this.ratings = ratings;
        this.actor = actor;
    }

    public List<BattleImport> list() {
        return store.read(tx -> new BattleTable(tx).imports());
    }

    /**
     * Imports all of the files or, if any is refused, none.
     *
     * @param modelJudged whether a model decided these battles, and not people
     */
    public List<Imported> add(List<Path> files, boolean modelJudged, Consumer<Progress> progress) {
        List<BattleImport> known = list();
        List<BattleFile.Content> contents = files.stream()
                .map(file -> BattleFile.read(
                        file,
                        known.stream()
                                .filter(old -> old.fileName().equals(nameOf(file)))
                                .toList(),
                        store.secrets(),
                        read -> progress.accept(new Progress(read.done(), read.total(), read.unit(), nameOf(file)))))
                .toList();
        Pause.checkCancelled();
        List<Imported> results = store.write(tx -> IntStream.range(0, files.size())
                .mapToObj(i -> add(tx, nameOf(files.get(i)), modelJudged, contents.get(i)))
                .toList());
        // Fitting now gives each import its point in the ratings' history. A fit that takes seconds is left to whoever
        // reads next.
        if (contents.stream().allMatch(content -> content.models() <= EloScale.LARGEST_EXACT_GROUP)) {
            results.stream().map(result -> result.file().source()).distinct().forEach(this::refresh);
        }
        return results;
    }

    /** @throws BadInputException if there is no such import */
    public BattleImport get(int id) {
        return list().stream()
                .filter(file -> file.id() == id)
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException("There is no import " + id + ". See `paddock battles imports`."));
    }

    public static List<String> consequencesOfUndoing(BattleImport file) {
        return List.of(
                "Removes " + file.describe() + ", which came from " + file.fileName(),
                "Fits the ratings again without them",
                "Keeps the file itself, which can be imported again");
    }

    public void undo(BattleImport file, String reason) {
        store.update(tx -> {
            new BattleTable(tx).remove(file);
            new EventTable(tx)
                    .add(
                            actor,
                            "import undone",
                            null,
                            file.describe() + " from " + file.fileName() + Sentences.because(reason));
        });
        refresh(file.source());
    }

    private Imported add(Transaction tx, String name, boolean modelJudged, BattleFile.Content content) {
        BattleSource source = modelJudged || content.modelJudged() ? BattleSource.JUDGE : BattleSource.FILE;
        List<BattleImport> known = new BattleTable(tx).imports();
        Optional<BattleImport> same = known.stream()
                .filter(file -> file.digest().equals(content.digest()))
                .findFirst();
        // A log that has grown since its last import would otherwise count its first rows twice.
        Optional<BattleImport> shorter = known.stream()
                .filter(file -> content.continued().contains(file.digest()))
                .findFirst();
        same.or(() -> shorter).filter(old -> old.source() != source).ifPresent(old -> {
            throw new BadInputException(name + " has the rows of import " + old.id() + ", which "
                    + (source == BattleSource.JUDGE ? "counts as people's votes" : "is model-judged")
                    + ". Import it the same way, or undo that import first.");
        });
        if (same.isPresent()) {
            return new Imported(
                    same.get(),
                    false,
                    name + " adds nothing: it is import " + same.get().id() + ", "
                            + same.get().describe() + ".");
        }
        shorter.ifPresent(new BattleTable(tx)::remove);
        var file = new BattleImport(
                known.isEmpty() ? 1 : known.getLast().id() + 1,
                name,
                source,
                content.battles(),
                content.models(),
                content.rows(),
                content.digest(),
                actor,
                tx.now());
        new BattleTable(tx).add(file, content.tally());
        new EventTable(tx)
                .add(actor, new Event(EventType.IMPORTED, "battles imported"), null, file.describe() + " from " + name);
        Optional<String> relation = shorter.map(old -> "It continues import " + old.id() + ", and takes its place.")
                .or(() -> known.stream()
                        .filter(old -> old.fileName().equals(name))
                        .findFirst()
                        .map(old ->
                                "Import " + old.id() + " has the same name and other rows; if they overlap, undo it."))
                .or(
                        () -> known.stream()
                                .filter(old -> old.battles() == file.battles() && old.models() == file.models())
                                .findFirst()
                                .map(
                                        old -> "Import " + old.id()
                                                + " has as many battles and models; if it is the same data in another form, undo one."));
        return new Imported(
                file,
                true,
                Stream.of(
                                Stream.of("Imported " + file.describe() + " from " + name + ", as import " + file.id()
                                        + "."),
                                relation.stream(),
                                Stream.of(
                                                "It is a judge's output, so it counts in the pool judge and not as people's votes.")
                                        .filter(_ -> content.modelJudged() && !modelJudged),
                                content.notes().stream())
                        .flatMap(Function.identity())
                        .collect(joining(" ")));
    }

    private void refresh(BattleSource source) {
        ratings.refresh(source == BattleSource.JUDGE ? Pool.JUDGE : Pool.PEOPLE);
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
