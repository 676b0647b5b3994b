package dev.paddock.app.cli.history;

import dev.paddock.model.history.Activity;
import dev.paddock.model.problem.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which activity is meant. */
final class ActivityOptions {
    @Option(names = "--filter", paramLabel = "TEXT", description = "Only entries with these words.")
    private String text = "";

    @Option(names = "--who", paramLabel = "WHO", description = "Only people, with the API's tokens, or automatic.")
    private Activity.Who who = Activity.Who.ANYONE;

    @Option(names = "--days", paramLabel = "N", description = "Only the last N days.")
    private @Nullable Integer days;

    Activity.Filter filter() {
        if (days != null && days < 1) {
            throw new BadInputException("--days must be 1 or more.");
        }
        return new Activity.Filter(text, who, days);
    }
}
