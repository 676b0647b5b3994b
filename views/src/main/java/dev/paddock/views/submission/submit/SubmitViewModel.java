package dev.paddock.views.submission.submit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.prompt.Conversation;
import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.prompt.PromptFormat;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.text.Units;
import dev.paddock.services.runtime.RuntimeOffer;
import dev.paddock.services.sizing.Sizes;
import dev.paddock.services.submission.Resubmissions;
import dev.paddock.services.submission.Submitter;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.ViewContext;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The form's values, checked on every change by the same rules as a spec file. Fields go by their path in a spec. */
public final class SubmitViewModel {
    static final String REPO = "model_repo";
    static final String TRUST = "trust_quantized";
    static final String STOPPING_WORDS = "generation_params.stopping_words";
    static final String BY_MESSAGE = "formatter.truncate_by_message";

    static final String CHAT_TEMPLATE = "formatter.chat_template";
    /** The runtime field's word for leaving the choice to the target. */
    static final String AUTOMATIC = "automatic";

    /** The path of an error that is no field's. */
    private static final String WHOLE_FORM = "";

    private record Checked(
            Submitter.@Nullable Draft draft,
            Map<String, String> errors,
            @Nullable String manifest,
            String warning) {
        Checked(Map<String, String> errors) {
            this(null, errors, null, "");
        }
    }

    private final ViewContext context;
    private final Submitter submitter;
    private final Consumer<Optional<SubmissionId>> onClose;
    private final Map<String, StringProperty> fields = new LinkedHashMap<>();
    private final ObjectProperty<Checked> checked = new SimpleObjectProperty<>(new Checked(Map.of()));
    private final StringProperty target;
    private final List<String> targets;
    private final ObjectProperty<PromptFormat> format = new SimpleObjectProperty<>();
    private final ReadOnlyObjectWrapper<List<RuntimeOffer>> runtimes = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyBooleanWrapper submitting = new ReadOnlyBooleanWrapper();
    private final Live<Checked> check;
    private final BooleanProperty open = new SimpleBooleanProperty(true);
    /** The fields as the form has filled them. */
    private final Map<String, String> untouched;

    final InspectionViewModel inspection;

    /** Null for a new submission. */
    public final @Nullable ResubmissionViewModel resubmission;

    /**
     * @param previous the submission to start from; null for an empty form
     * @param targets those to choose from
     * @param target the one to start with
     * @param onClose gets the new id, or nothing if the user backed out
     */
    public SubmitViewModel(
            ViewContext context,
            Submitter submitter,
            Resubmissions resubmissions,
            Sizes sizes,
            @Nullable Submission previous,
            List<String> targets,
            String target,
            Consumer<Optional<SubmissionId>> onClose) {
        this.submitter = submitter;

        this.targets = targets;
        this.target = new SimpleStringProperty(target);
        this.context = context;

        this.onClose = created -> {
            open.set(false);
            onClose.accept(created);
        };
        this.check = new Live<>(context.tasks(), checked::set);
        SpecForm.of(previous == null ? Spec.BLANK : previous.spec())
                .forEach((path, text) -> fields.put(path, new SimpleStringProperty(text)));
        untouched = texts();
        fields.values().forEach(field -> field.subscribe((_, _) -> edited(false)));
        resubmission = previous == null
                ? null
                : new ResubmissionViewModel(
                        context, resubmissions, previous, checked.map(Checked::draft), this::prefill);
        inspection = new InspectionViewModel(context, sizes, checked.map(Checked::draft), context.nowWhile(open));
        if (resubmission == null) {
            proposeOwnTemplate();
        } else {
            resubmission.sameCommit.subscribe((_, _) -> edited(false));
        }
        var offers = new Live<List<RuntimeOffer>>(context.tasks(), runtimes::set);
        this.target.subscribe(name -> {
            offers.show(() -> submitter.runtimes(name));
            edited(false);
        });
    }

    public List<String> targets() {
        return targets;
    }

    public StringProperty target() {
        return target;
    }

    /** Fills in a part of a spec. That is no edit of the user's. */
    public void prefill(Map<String, ?> part) {
        Map<String, String> given = SpecForm.of(part);
        given.forEach((path, text) -> field(path).set(text));
        untouched.putAll(given);
    }

    /** Empty unless there is something to know before submitting. */
    public ObservableValue<String> warning() {
        return checked.flatMap(result -> inspection
                .template()
                .flatMap(_ -> format)
                .map(FormatPreset.PLAIN.format()::equals)
                .orElse(false)
                .map(misformatted -> misformatted
                        ? (result.warning()
                                        + "\nThis model has a chat template of its own, and Plain is not what it was trained on.")
                                .strip()
                        : result.warning()));
    }

    ObservableValue<List<String>> platformChoices() {
        return runtimes.map(
                offers -> offers.stream().map(RuntimeOffer::platform).distinct().toList());
    }

    /** Whether the quantization is one that a repository may already hold. */
    ObservableValue<Boolean> mayReuse() {
        return field("quantization")
                .map(name -> !name.equals(Spec.UNQUANTIZED) && Spec.GPU_QUANTIZATIONS.contains(name));
    }

    public ObservableValue<String> manifest() {
        return checked.map(result -> result.draft() == null
                ? "Shown once every field is valid."
                : requireNonNullElse(
                        result.manifest(),
                        "On this computer, the server's command is known once the model has been checked."));
    }

    public String title() {
        return resubmission == null ? "New submission" : "Resubmit " + resubmission.previous.id();
    }

    public StringProperty field(String path) {
        return requireNonNull(fields.get(path), path);
    }

    /** Empty while the field is fine. */
    public ObservableValue<String> error(String path) {
        return checked.map(result -> result.errors().getOrDefault(path, ""));
    }

    ObservableValue<List<String>> runtimeChoices() {
        return runtimes.map(
                offers -> Stream.concat(Stream.of(AUTOMATIC), offers.stream().map(RuntimeOffer::name))
                        .toList());
    }

    ObservableValue<List<String>> quantizationChoices() {
        return runtimes.map(offers -> offers.stream()
                .flatMap(offer -> offer.quantizations().stream())
                .distinct()
                .toList());
    }

    /** The preset that the templates match; null if they are the user's own. */
    ObservableValue<@Nullable FormatPreset> preset() {
        return format.map(current -> Stream.of(FormatPreset.values())
                .filter(preset -> preset.format().equals(current))
                .findFirst()
                .orElse(null));
    }

    void usePreset(FormatPreset preset) {
        field(CHAT_TEMPLATE).set(String.valueOf(preset.format().chatTemplate()));
        prefill(Map.of("formatter", preset.format().toDocument()));
    }

    ObservableValue<Boolean> usesTemplates() {
        return format.map(current -> !current.chatTemplate());
    }

    public ObservableValue<String> preview() {
        return format.flatMap(current -> !current.chatTemplate()
                ? new SimpleStringProperty(current.render(Conversation.EXAMPLE))
                : inspection.prompt());
    }

    /** What submitting would create, or what stands in the way. */
    public ObservableValue<String> outlook() {
        return checked.map(result -> {
            if (result.errors().containsKey(WHOLE_FORM)) {
                return result.errors().get(WHOLE_FORM);
            }
            if (result.draft() != null) {
                return "Creates " + result.draft().id() + " on "
                        + result.draft().target() + ".";
            }
            return result.errors().isEmpty()
                    ? "Name a Hub repository or a folder to begin."
                    : "Cannot submit: " + Units.count(result.errors().size(), "field") + " to fix.";
        });
    }

    ReadOnlyBooleanProperty submitting() {
        return submitting.getReadOnlyProperty();
    }

    public void browse() {
        context.files()
                .folder("Choose the model's folder")
                .ifPresent(folder -> field(REPO).set(folder.toString()));
    }

    /** Submits the values as they are now, or shows why not. */
    public void submit() {
        if (submitting.get()) {
            return;
        }
        submitting.set(true);
        Supplier<Checked> checking = checking(true);
        Function<Submitter.Draft, SubmissionId> send =
                resubmission == null ? submitter::submit : resubmission.submitting();
        var _ = context.tasks()
                .run(
                        () -> Optional.ofNullable(checking.get().draft()).map(send),
                        id -> {
                            if (id.isPresent()) {
                                onClose.accept(id);
                            } else {
                                submitting.set(false);
                                edited(true);
                            }
                        },
                        failure -> {
                            submitting.set(false);
                            checked.set(new Checked(Map.of(WHOLE_FORM, failure)));
                        });
    }

    /** Asks first if the user has changed anything. */
    public void cancel() {
        context.messages()
                .beforeDiscarding(
                        texts().equals(untouched) ? List.of() : List.of("this submission"),
                        () -> onClose.accept(Optional.empty()));
    }

    /** It follows the model that is named, until the user chooses a format. */
    private void proposeOwnTemplate() {
        var proposed = new SimpleObjectProperty<>(FormatPreset.PLAIN);
        var chosen = new SimpleBooleanProperty();
        format.subscribe((before, now) -> chosen.set(
                chosen.get() || (before != null && !now.equals(proposed.get().format()))));
        inspection.known().subscribe((_, known) -> {
            if (known && !chosen.get()) {
                proposed.set(
                        inspection.template().getValue() == null ? FormatPreset.PLAIN : FormatPreset.CHAT_TEMPLATE);
                usePreset(proposed.get());
            }
        });
    }

    private void edited(boolean strict) {
        format.set(SpecForm.format(path -> field(path).get()));
        check.show(checking(strict));
    }

    /** @return what checks the values as they are now, on any thread */
    private Supplier<Checked> checking(boolean strict) {
        Map<String, Object> document = SpecForm.document(texts());
        String chosen = target.get();
        Submission commitOf = resubmission != null && resubmission.sameCommit.get() ? resubmission.previous : null;
        return () -> check(document, chosen, commitOf, strict);
    }

    /**
     * @param commitOf the version whose commit is to be kept, if any
     * @param strict false to spare the user "is required" before they have typed anything
     */
    private Checked check(Map<String, Object> document, String chosen, @Nullable Submission commitOf, boolean strict) {
        try {
            Submitter.Draft draft = submitter.draft(
                    Submitter.resolveFolder(
                            commitOf == null ? document : Resubmissions.atSameCommit(document, commitOf), Path.of("")),
                    chosen);
            return new Checked(
                    draft,
                    Map.of(),
                    submitter.preview(draft).orElse(null),
                    String.join("\n", submitter.warnings(draft)));
        } catch (InvalidFieldsException e) {
            var errors = new LinkedHashMap<String, String>();
            e.errors().forEach(error -> errors.putIfAbsent(error.path(), error.message()));
            if (!strict && !document.containsKey(REPO)) {
                errors.remove(REPO);
            }
            return new Checked(errors);
        } catch (BadInputException e) {
            return new Checked(Map.of(WHOLE_FORM, String.valueOf(e.getMessage())));
        }
    }

    private Map<String, String> texts() {
        var texts = new LinkedHashMap<String, String>();
        fields.forEach((path, field) -> texts.put(path, requireNonNullElse(field.get(), "")));
        return texts;
    }
}
