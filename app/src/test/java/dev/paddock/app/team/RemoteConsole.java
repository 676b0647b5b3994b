package dev.paddock.app.team;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.app.wiring.Diagnostics;
import dev.paddock.app.wiring.Paddock;
import dev.paddock.model.engine.EngineRole;
import dev.paddock.services.db.StoreException;
import dev.paddock.services.io.Repeater;
import dev.paddock.services.pages.PageImports;
import dev.paddock.services.submission.Submitter;
import dev.paddock.services.testing.Pages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What a window does to the store, in a process of its own: it follows the feed, works on runs, and imports pages. */
final class RemoteConsole {
    static final String WORKING = "The console is working";
    static final String IMPORTED = "Imported in seconds: ";

    private RemoteConsole() {}

    /** {@code FOLDER JOB_SECONDS WORKSPACE PAGES SUBMITS}. It runs until it is ended, and imports that many new pages again and again. */
    public static void main(String[] args) throws IOException {
        Diagnostics.install();

        var paddock = new Paddock(
                Path.of(args[2]),
                Map.of(),
                target -> new FileCluster(target.name(), 1000, Path.of(args[0]), Integer.parseInt(args[1])));
        Runtime.getRuntime().addShutdownHook(new Thread(paddock::close));
        paddock.startFeed(_ -> {});
        paddock.startEngine(EngineRole.Mode.WINDOW);
        Submitter submitter = paddock.services().submitter();
        if (Boolean.parseBoolean(args[4])) {
            new Repeater(
                            "submit",
                            Duration.ofSeconds(3),
                            () -> submitter.submit(
                                    submitter.draft(Map.of("model_repo", "remote/model"), FileCluster.REMOTE)))
                    .start();
        }
        IO.println(WORKING);
        for (int round = 0; ; round++) {
            Path pages = Files.createDirectories(Path.of(args[2], "pages"));
            for (int page = 1; page <= Integer.parseInt(args[3]); page++) {
                Files.writeString(
                        pages.resolve(page + ".txt"),
                        Pages.text("failed").replace(Pages.ID, "page-" + round + "_v" + page));
            }
            long start = System.nanoTime();
            try {
                List<PageImports.PageResult> results =
                        paddock.services().pages().files(List.of(pages), _ -> {});
                assertThat(results).allMatch(result -> result.outcome() == PageImports.Outcome.IMPORTED);
                IO.println(
                        IMPORTED + Duration.ofNanos(System.nanoTime() - start).toSeconds());
            } catch (StoreException e) {
                // The drill crashes the database.
                IO.println(e.getMessage());
            }
        }
    }
}
