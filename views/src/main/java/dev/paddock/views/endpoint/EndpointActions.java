package dev.paddock.views.endpoint;

import static dev.paddock.views.form.Dialogs.REASON;

import dev.paddock.model.endpoint.Endpoint;
import dev.paddock.model.endpoint.EndpointSummary;
import dev.paddock.model.endpoint.Member;
import dev.paddock.model.endpoint.rollout.Rollout;
import dev.paddock.model.endpoint.rollout.RolloutPlan;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.services.endpoint.Endpoints;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.Dialogs;
import dev.paddock.views.form.FormDialogViewModel;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;

/** What a person can do to endpoints. Whatever moves traffic asks first. */
public record EndpointActions(ViewContext context, Endpoints endpoints, Dialogs dialogs, EndpointsViewModel model) {
    private static final String VERSION = "version";
    private static final String MEMBERS = "members";
    private static final FormField STICKY =
            FormField.flag("sticky", "Keep each user with one member", "It goes by a request's user field.");
    private static final FormField NAME = FormField.of(
                    "name", "Name", Rule.TEXT, "What callers give as the model, such as chat-prod.")
            .mandatory();
    private static final FormField ROUTE = FormField.choice(
            "route",
            "Served by",
            Stream.of(Endpoints.Route.values()).map(Units::word).toList(),
            "Only an engine applies the formatter, best_of and the reward model.");

    public void create() {
        withVersions(
                List.of(),
                version -> dialogs.open(
                        new FormDialogViewModel.Words(
                                "New endpoint", "Callers keep its name while the versions behind it change.", "Create"),
                        List.of(NAME, version, ROUTE, STICKY, REASON),
                        Map.of(),
                        values -> values,
                        values -> {
                            EndpointName name = EndpointName.parse(
                                    values.getOrDefault(NAME.key(), "").strip());
                            endpoints.create(
                                    name,
                                    List.of(Member.parse(valueOf(version, values))),
                                    isOn(values),
                                    Endpoints.Route.valueOf(
                                            valueOf(ROUTE, values).toUpperCase(Locale.ROOT)),
                                    valueOf(REASON, values));
                            return () -> {
                                context.scope().set("");
                                model.select(name);
                            };
                        }));
    }

    void editMembers() {
        Endpoint endpoint = chosen().endpoint();
        FormField members = FormField.of(
                        MEMBERS, "Members", Rule.LINES, "One to a line, as ID=WEIGHT. Equal weights make a blend.")
                .mandatory();
        dialogs.open(
                new FormDialogViewModel.Words(
                        "Members of " + endpoint.name(),
                        "It takes effect at once, and nothing judges it. A rollout does it in steps.",
                        "Apply"),
                List.of(members, STICKY, REASON),
                Map.of(
                        MEMBERS,
                        endpoint.with(Member.Role.MEMBER).stream()
                                .map(Member::toString)
                                .collect(Collectors.joining("\n")),
                        STICKY.key(),
                        endpoint.sticky() ? "yes" : "no"),
                values -> values,
                values -> {
                    endpoints.set(
                            endpoint.name(),
                            valueOf(members, values)
                                    .lines()
                                    .filter(line -> !line.isBlank())
                                    .map(Member::parse)
                                    .toList(),
                            isOn(values),
                            valueOf(REASON, values));
                    return () -> {};
                });
    }

    public void rollOut() {
        Endpoint endpoint = chosen().endpoint();
        withVersions(
                endpoint.ids(Member.Role.MEMBER),
                version -> dialogs.open(
                        new FormDialogViewModel.Words(
                                "Roll out on " + endpoint.name(),
                                "It is promoted only on evidence that it is not worse than "
                                        + endpoint.describeTraffic() + " by more than these margins.",
                                "Start the rollout"),
                        Stream.concat(Stream.of(version, REASON), RolloutPlan.FIELDS.stream())
                                .toList(),
                        Map.of(),
                        EndpointActions::planOf,
                        values -> {
                            List<String> warnings = endpoints.rollOut(
                                    endpoint.name(),
                                    SubmissionId.parse(valueOf(version, values)),
                                    planOf(values),
                                    valueOf(REASON, values));
                            return () -> warnings.forEach(
                                    warning -> context.messages().tell(Tone.WARNING, warning));
                        }));
    }

    void promote() {
        Endpoint endpoint = chosen().endpoint();
        Rollout rollout = endpoint.openRollout().orElseThrow();
        ask(
                "Promote " + rollout.submission() + " on " + endpoint.name() + "?",
                List.of(
                        "Gives it all traffic, whatever the evidence says: "
                                + rollout.evidence().summary(),
                        "Keeps " + Sentences.list(endpoint.ids(Member.Role.MEMBER)) + " warm for "
                                + Units.duration(rollout.plan().keepWarm())),
                "Promote",
                reason -> endpoints.promote(endpoint.name(), reason));
    }

    /** From any screen: it asks about the endpoint whose rollout began last, among those that can go back. */
    public void rollBackLatest() {
        String target = context.scopedTarget();
        context.attempt(
                () -> endpoints.list().stream()
                        .filter(one -> one.canRollBack() && (target == null || one.isOn(target::equals)))
                        .max(Comparator.comparing(one ->
                                Objects.requireNonNull(one.endpoint().rollout()).startedAt())),
                latest -> latest.ifPresentOrElse(
                        one -> {
                            model.select(one.endpoint().name());
                            rollBack(one.endpoint());
                        },
                        () -> context.messages()
                                .tell(
                                        Tone.NEUTRAL,
                                        "No endpoint" + (target == null ? "" : " on " + target)
                                                + " has a rollout to go back from.")));
    }

    void rollBack() {
        rollBack(chosen().endpoint());
    }

    private void rollBack(Endpoint endpoint) {
        ask(
                "Roll " + endpoint.name() + " back?",
                List.of(
                        "Gives all traffic to "
                                + endpoint.rolledBack(context.now().getValue()).describeTraffic(),
                        "Lets the requests in hand finish",
                        "Keeps " + Objects.requireNonNull(endpoint.rollout()).submission() + " deployed"),
                "Roll back",
                reason -> endpoints.rollBack(endpoint.name(), reason));
    }

    void remove() {
        EndpointName name = chosen().endpoint().name();
        context.attempt(
                () -> endpoints.consequencesOfRemoving(name),
                lines -> ask("Remove the endpoint " + name + "?", lines, "Remove", reason -> {
                    var _ = endpoints.remove(name, reason);
                }));
    }

    public ObservableValue<Boolean> canRollOut() {
        return model.chosen().map(one -> one.endpoint().openRollout().isEmpty()).orElse(false);
    }

    ObservableValue<Boolean> canPromote() {
        return model.chosen()
                .map(one -> one.endpoint().openRollout().isPresent())
                .orElse(false);
    }

    public ObservableValue<Boolean> canRollBack() {
        return model.chosen().map(EndpointSummary::canRollBack).orElse(false);
    }

    private void withVersions(List<SubmissionId> except, Consumer<FormField> then) {
        context.attempt(
                () -> endpoints.candidates().stream()
                        .filter(id -> !except.contains(id))
                        .map(SubmissionId::toString)
                        .toList(),
                ids -> {
                    if (ids.isEmpty()) {
                        context.messages()
                                .tell(
                                        Tone.WARNING,
                                        "There is no " + (except.isEmpty() ? "" : "other ")
                                                + "version that is answering. Deploy one first.");
                    } else {
                        then.accept(FormField.choice(VERSION, "Version", ids, "One that is deployed and answering."));
                    }
                });
    }

    private void ask(String title, List<String> consequences, String yes, Consumer<String> work) {
        context.messages()
                .ask(Messages.Question.withReason(
                        title,
                        consequences,
                        yes,
                        true,
                        reason -> context.perform(() -> work.accept(reason), model.live::refresh)));
    }

    private EndpointSummary chosen() {
        return Objects.requireNonNull(model.chosen().getValue());
    }

    private static RolloutPlan planOf(Map<String, String> values) {
        var plan = new HashMap<>(values);
        plan.keySet().removeAll(List.of(VERSION, REASON.key()));
        return RolloutPlan.read(plan);
    }

    private static boolean isOn(Map<String, String> values) {
        return valueOf(STICKY, values).equals("yes");
    }

    private static String valueOf(FormField field, Map<String, String> values) {
        return Optional.ofNullable(values.get(field.key()))
                .filter(text -> !text.isBlank())
                .orElse(field.fallback());
    }
}
