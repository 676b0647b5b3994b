package dev.paddock.views.shell;

import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.overview.UnattendedWork;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.stream.Stream;

/** Lists what would stall or be left running unwatched, and asks; with nothing of the kind, closes at once. */
record Closing(ViewContext context, UnattendedWork unattended) {
    void request() {
        var _ = context.tasks()
                .run(unattended::closing, this::ask, _ -> context.desktop().close());
    }

    private void ask(UnattendedWork.Closing closing) {
        List<String> left = Stream.of(
                        closing.submissions().stream().map(Closing::describe),
                        closing.policies().stream()
                                .map(target ->
                                        "The deployment manager of " + target + " pauses until Paddock starts again"),
                        closing.watches().stream()
                                .map(target ->
                                        "What is watched on " + target + " raises no alert until Paddock starts again"))
                .flatMap(lines -> lines)
                .toList();
        if (left.isEmpty()) {
            context.desktop().close();
            return;
        }
        String title = closing.submissions().stream().anyMatch(UnattendedWork.LeftBehind::stalls)
                ? "Close Paddock? No other engine can take this work over"
                : "Close Paddock and leave these running?";
        context.messages()
                .ask(new Messages.Question(title, left, "Close Paddock", "Go back", context.desktop()::close));
    }

    private static String describe(UnattendedWork.LeftBehind left) {
        SubmissionState state = left.state();
        if (!state.serving()) {
            return state.id() + " waits at " + state.activity().orElse("its last stage")
                    + " until Paddock starts again; its job or server keeps running";
        }
        return state.submission().notAnswering()
                ? state.id() + " is not answering, and its server may still be running"
                : state.id() + " keeps serving at " + state.submission().endpoint()
                        + (left.stalls() ? "; measuring it waits until Paddock starts again" : "");
    }
}
