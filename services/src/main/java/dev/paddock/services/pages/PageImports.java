package dev.paddock.services.pages;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.engine.Progress;
import dev.paddock.model.pages.ImportedPage;
import dev.paddock.model.pages.Page;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.text.Units;
import dev.paddock.services.db.Store;
import dev.paddock.services.db.Transaction;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.TextFiles;
import dev.paddock.services.submission.SubmissionTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings saved submission pages in as records, and writes any submission as one. It contacts nothing that they name. */
public final class PageImports {
    static final String PASTED = "the pasted text";

    /** A transaction's pages; it is also ended by their size, so that it needs little memory. */
    private static final int BATCH_PAGES = 100;

    private static final int BATCH_LINES = 50_000;
    private static final int MAX_FILES = 1_000_000;

    public enum Outcome {
        IMPORTED,
        UPDATED,
        UNCHANGED,
        REFUSED
    }

    /**
     * @param id null if the page could not be read
     * @param notes why it was refused, or what is missing from it
     */
    public record PageResult(
            String origin, Outcome outcome, @Nullable SubmissionId id, List<String> notes) {
        public String describe() {
            return outcome == Outcome.REFUSED
                    ? String.join(" ", notes)
                    : (id + " " + Units.word(outcome) + ". " + String.join(" ", notes)).strip();
        }
    }

    private record Read(String origin, ImportedPage page) {}

    private final Store store;
    private final String actor;

    public PageImports(Store store, String actor) {
        this.store = store;
        this.actor = actor;
    }

    /** Such as "3 imported, 1 refused". */
    public static String summary(List<PageResult> results) {
        return results.isEmpty()
                ? "No file was found."
                : results.stream()
                        .collect(Collectors.groupingBy(PageResult::outcome, TreeMap::new, Collectors.counting()))
                        .entrySet()
                        .stream()
                        .map(count -> Units.number(count.getValue()) + " " + Units.word(count.getKey()))
                        .collect(joining(", ", "", "."));
    }

    public PageResult text(String text) {
        try {
            if (text.length() > Page.MAX_BYTES) {
                throw new BadInputException(
                        "The text is larger than the limit of " + Units.bytes(Page.MAX_BYTES) + ".");
            }
            return save(List.of(read(PASTED, text))).getFirst();
        } catch (BadInputException e) {
            return refused(PASTED, e);
        }
    }

    /**
     * A file that is refused stops no other. Each page is stored whole or not at all.
     *
     * @param paths files, and folders that are searched to any depth but for hidden names
     */
    public List<PageResult> files(List<Path> paths, Consumer<Progress> progress) {
        var results = new ArrayList<PageResult>();
        List<Path> files =
                paths.stream().flatMap(path -> filesIn(path, results).stream()).toList();
        var batch = new ArrayList<Read>();
        for (int i = 0; i < files.size(); i++) {
            Pause.checkCancelled();
            try {
                batch.add(read(files.get(i).toString(), TextFiles.readPerhapsCut(files.get(i), Page.MAX_BYTES)));
            } catch (BadInputException e) {
                results.add(refused(files.get(i).toString(), e));
            }
            if (i == files.size() - 1
                    || batch.size() == BATCH_PAGES
                    || batch.stream()
                                    .mapToInt(read ->
                                            read.page().timeline().lines().size())
                                    .sum()
                            > BATCH_LINES) {
                results.addAll(save(batch));
                batch.clear();
                progress.accept(new Progress(i + 1, files.size(), Progress.Unit.ITEMS));
            }
        }
        return results;
    }

    /** As a Chaiverse page, which imports back the same. */
    public SafeFiles.Content export(SubmissionId id) {
        String page = store.read(tx -> PageExport.of(tx, id));
        return out -> out.write(page);
    }

    /**
     * What removing them would do, for a confirmation.
     *
     * @throws BadInputException if Paddock ran any of them
     */
    public List<String> consequencesOfRemoving(List<SubmissionId> ids) {
        return store.read(tx -> Stream.concat(
                        ids.stream()
                                .map(id -> "Removes the imported record of " + imported(tx, id)
                                        + ", with its log and its reported rating"),
                        Stream.of("Keeps the saved page, which can be imported again"))
                .toList());
    }

    /** Removes all of these imported records or, if any is refused, none. */
    public void remove(List<SubmissionId> ids) {
        store.update(tx -> ids.stream().distinct().forEach(id -> {
            new PageTable(tx).remove(imported(tx, id));
            new EventTable(tx).add(actor, "page removed", null, id.toString());
        }));
    }

    private static SubmissionId imported(Transaction tx, SubmissionId id) {
        if (!new SubmissionTable(tx).get(id).imported()) {
            throw new ConflictException(
                    id
                            + " was not imported from a page, and Paddock keeps the record of what it ran. To free what it holds, tear it down.");
        }
        return id;
    }

    private Read read(String origin, String text) {
        try {
            return new Read(
                    origin,
                    ImportedPage.read(
                            store.secrets().redact(text.startsWith("\uFEFF") ? text.substring(1) : text), store.now()));
        } catch (BadInputException e) {
            throw new BadInputException((origin.equals(PASTED) ? "The text" : origin) + " " + e.getMessage());
        }
    }

    private List<PageResult> save(List<Read> batch) {
        return store.write(tx -> {
            var results = new ArrayList<PageResult>();
            // A second save of a page is judged against the first, so that one is stored before it.
            for (int from = 0, to = 0; from < batch.size(); from = to) {
                var ids = new HashSet<SubmissionId>();
                while (to < batch.size()
                        && ids.add(batch.get(to).page().submission().id())) {
                    to++;
                }
                results.addAll(saveDistinct(tx, batch.subList(from, to)));
            }
            return results;
        });
    }

    private List<PageResult> saveDistinct(Transaction tx, List<Read> batch) {
        var table = new PageTable(tx);
        Map<SubmissionId, PageTable.Existing> existing = table.existing(
                batch.stream().map(read -> read.page().submission().id()).toList());
        var results = new ArrayList<PageResult>();
        var changed = new ArrayList<PageTable.Entry>();
        for (Read read : batch) {
            results.add(judge(
                    tx,
                    read.origin(),
                    read.page(),
                    existing.get(read.page().submission().id())));
            if (results.getLast().outcome() == Outcome.IMPORTED
                    || results.getLast().outcome() == Outcome.UPDATED) {
                changed.add(new PageTable.Entry(
                        read.page(), read.origin().substring(read.origin().lastIndexOf('/') + 1)));
            }
        }
        table.saveAll(changed, actor);
        return results;
    }

    private static PageResult judge(
            Transaction tx, String origin, ImportedPage page, PageTable.@Nullable Existing existing) {
        SubmissionId id = page.submission().id();

        if (existing != null && existing.digest() == null) {
            return new PageResult(
                    origin,
                    Outcome.REFUSED,
                    id,
                    List.of(
                            "The id " + id + " in " + origin
                                    + " clashes with a submission that Paddock ran, which is left as it is. Import the page into another workspace."));
        }
        if (existing != null && page.digest().equals(existing.digest())) {
            return new PageResult(origin, Outcome.UNCHANGED, id, page.notes());
        }
        // A page only grows, so one with less in it is an older save, or a cut one.
        if (existing != null
                && (page.timeline().lines().size() < existing.logLines()
                        || battles(page.submission()) < battles(new SubmissionTable(tx).get(id)))) {
            return new PageResult(
                    origin,
                    Outcome.UNCHANGED,
                    id,
                    Stream.concat(
                                    Stream.of("An earlier import has more of its log or more battles, and is kept."),
                                    page.notes().stream())
                            .toList());
        }

        return new PageResult(origin, existing == null ? Outcome.IMPORTED : Outcome.UPDATED, id, page.notes());
    }

    private static double battles(Submission imported) {
        return requireNonNull(imported.reported()).number("num_battles").orElse(0.0);
    }

    private static List<Path> filesIn(Path path, List<PageResult> refusals) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        var files = new ArrayList<Path>();
        try (var children = Files.list(path)) {
            for (Path child : children.filter(
                            each -> !String.valueOf(each.getFileName()).startsWith("."))
                    .sorted()
                    .toList()) {
                Pause.checkCancelled();
                if (Files.isRegularFile(child) || Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    files.addAll(filesIn(child, refusals));
                }
            }
        } catch (IOException e) {
            refusals.add(refused(path.toString(), TextFiles.unreadable(path, e)));
        }
        if (files.size() > MAX_FILES) {
            throw new BadInputException(path + " holds more than the limit of " + Units.count(MAX_FILES, "file")
                    + ". Name the folder that has the pages.");
        }
        return files;
    }

    private static PageResult refused(String origin, BadInputException why) {
        return new PageResult(origin, Outcome.REFUSED, null, List.of(String.valueOf(why.getMessage())));
    }
}
