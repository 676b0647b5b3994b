package dev.paddock.app.api;

import dev.paddock.model.access.Token;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Action;
import dev.paddock.model.submission.Status;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.services.Services;
import dev.paddock.services.access.ApiSubmissions;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.submission.SubmissionQuery;
import dev.paddock.services.submission.export.SubmissionJson;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Optional;

/** Everything under {@code /models}. */
record ModelRoutes(Services services) {
    private static final int MAX_PAGE = 1000;

    List<Route> all() {
        return List.of(
                Route.post("/models/submit", this::submit, Token.Access.DEVELOPER),
                Route.get("/models", this::list, Token.Access.DEVELOPER),
                Route.get("/models/{id}", call -> services.exports().detailed(state(call)), Token.Access.DEVELOPER),
                Route.get("/models/{id}/logs", this::logs, Token.Access.DEVELOPER),
                Route.post("/models/{id}/chat", this::chat, Token.Access.DEVELOPER, Token.Access.VOTER),
                Route.post("/models/{id}/deactivate", call -> act(call, Action.DEACTIVATE), Token.Access.DEVELOPER),
                Route.post("/models/{id}/redeploy", call -> act(call, Action.REACTIVATE), Token.Access.DEVELOPER),
                Route.post("/models/{id}/teardown", call -> act(call, Action.TEARDOWN), Token.Access.DEVELOPER));
    }

    private Object submit(Call call) {
        Optional<String> target = call.query(query -> Optional.ofNullable(query.name("target")));
        ApiSubmissions.Submitted submitted = services.apiSubmissions()
                .submit(
                        call.token(),
                        call.document(),
                        target.orElse(null),
                        Call.key("Idempotency-Key", call.http.header("Idempotency-Key")));
        call.http
                .status(submitted.created() ? HttpStatus.CREATED : HttpStatus.OK)
                .header("Location", "/models/" + submitted.id());
        return SubmissionJson.of(services.submissions().state(submitted.id()));
    }

    private Object list(Call call) {
        SubmissionQuery wanted = call.query(query -> SubmissionQuery.ALL
                .matching(query.text("filter", ""), query.constant("status", Status.class))
                .page(query.integer("offset", 0, 0, Integer.MAX_VALUE), query.integer("limit", 100, 1, MAX_PAGE)));
        return services.submissions().submissionsOf(wanted, call.token().onlyDeveloper()).stream()
                .map(SubmissionJson::of)
                .toList();
    }

    private Object logs(Call call) {
        record Page(long after, int limit) {}
        Page page = call.query(query -> new Page(
                query.integer("after", 0, 0, Integer.MAX_VALUE), query.integer("limit", MAX_PAGE, 1, MAX_PAGE)));
        return services.logs().logPage(state(call).id(), page.after(), page.limit()).stream()
                .map(SubmissionJson::logLine)
                .toList();
    }

    private Object chat(Call call) {
        SubmissionId id = state(call).id();
        Conversation conversation = call.conversation();
        if (call.token().role() != Token.Access.VOTER) {
            return SubmissionJson.reply(id, services.chat().chat(id, conversation));
        }
        // The prompt shows the developer's formatter, and a server's error may quote it. Neither is a voter's business.
        try {
            return SubmissionJson.reply(id, services.chat().chat(id, conversation))
                    .retain("submission_id", "reply");
        } catch (RequestFailedException | StageException e) {
            throw new Refusal(
                    HttpStatus.BAD_GATEWAY,
                    "The model did not answer. Try again later, or with a shorter conversation.");
        }
    }

    private Object act(Call call, Action action) {
        Optional<String> reason = call.body(body -> Optional.ofNullable(body.name("reason")));
        call.http.status(HttpStatus.ACCEPTED);
        return SubmissionJson.of(services.apiSubmissions().act(call.token(), action, call.id(), reason.orElse(null)));
    }

    private SubmissionState state(Call call) {
        return services.apiSubmissions().state(call.token(), call.id());
    }
}
