package dev.paddock.model.submission.spec;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.prompt.PromptFormat;
import dev.paddock.model.prompt.Template;
import dev.paddock.model.text.Units;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a spec from a file's, a form's or a command's values, and reports all of its mistakes together. */
public final class SpecReader {
    private static final Pattern REPOSITORY = Pattern.compile("(\\w([\\w.-]{0,94}\\w)?/)?\\w([\\w.-]{0,94}\\w)?");
    private static final Pattern REVISION = Pattern.compile("\\w[\\w./+-]{0,199}");
    private static final int MAX_NAME_LENGTH = 200;

    private SpecReader() {}

    /**
     * @param targetRules rejects what the chosen target cannot run, in the same report as the other mistakes
     * @throws InvalidFieldsException with every mistake
     */
    public static Spec read(Map<?, ?> document, BiConsumer<Spec, Fields> targetRules) {
        var fields = new Fields(document);
        GenerationParams params = GenerationParams.read(fields.section("generation_params"));
        var spec = new Spec(
                repository(fields),
                fields.name("revision"),
                fields.name("model_file"),
                shortName(fields, "model_name"),
                shortName(fields, "developer_uid"),
                requireNonNullElse(keyword(fields, "platform"), Spec.BLANK.platform()),
                keyword(fields, "runtime"),
                requireNonNullElse(keyword(fields, "quantization"), Spec.UNQUANTIZED),
                fields.flag("trust_quantized", false),
                requireNonNullElse(keyword(fields, "reward_model"), Spec.BLANK.rewardModel()),
                params,
                formatter(fields),
                Serving.read(fields.section("serving"), params));
        if (spec.revision() != null && spec.fromFolder()) {
            fields.reject("revision", "applies to Hub repositories only; remove it");
        } else if (spec.revision() != null && !REVISION.matcher(spec.revision()).matches()) {
            fields.reject("revision", "must be a branch, a tag or a commit");
        }
        if (!Spec.REWARD_MODELS.contains(spec.rewardModel())) {
            fields.reject(
                    "reward_model",
                    "must be default, for the workspace's reward model, or logprob, for the likeliest candidate");
        }
        targetRules.accept(spec, fields);
        fields.finish("The spec");
        return spec;
    }

    /** Lays changes over a spec's document. A preset is spelt out first, so that one of its templates can be changed. */
    public static Map<String, Object> overlay(Map<String, Object> spec, Map<?, ?> changes) {
        var base = new LinkedHashMap<>(spec);
        if (base.get("formatter") instanceof String name) {
            FormatPreset.named(name)
                    .ifPresent(preset -> base.put("formatter", preset.format().toDocument()));
        }
        return Documents.overlay(base, changes);
    }

    /** The spec with changes laid over it, checked by the rules that hold on every target. */
    public static Spec changed(Spec spec, Map<?, ?> changes) {
        return read(overlay(spec.toDocument(), changes), (_, _) -> {});
    }

    private static String repository(Fields fields) {
        String repo = requireNonNullElse(fields.name("model_repo"), "")
                .replaceFirst("^https://huggingface\\.co/(.*?)/?$", "$1");
        if (repo.isEmpty()) {
            fields.reject("model_repo", "is required; give a Hub repository (owner/name) or a folder");
        } else if (!Spec.isFolder(repo)
                && (!REPOSITORY.matcher(repo).matches()
                        || repo.contains("--")
                        || repo.contains("..")
                        || repo.endsWith(".git"))) {
            fields.reject("model_repo", "is neither a Hub repository (owner/name) nor a folder that exists");
        }
        return repo;
    }

    private static PromptFormat formatter(Fields spec) {
        if (spec.raw("formatter") instanceof String name) {
            return preset(spec, name).format();
        }
        Fields fields = spec.section("formatter");
        PromptFormat plain = FormatPreset.PLAIN.format();
        if (fields.flag("chat_template", false)) {
            Stream.of(Template.values())
                    .filter(part -> fields.raw(part.key()) != null)
                    .forEach(
                            part -> fields.reject(
                                    part.key(),
                                    "does not apply beside chat_template; set the whole formatter to chat_template, or to a preset"));
            return PromptFormat.ofChatTemplate(fields.flag("truncate_by_message", true));
        }
        Function<Template, String> template = part -> {
            String text = fields.text(part.key(), plain.template(part));
            part.mistakeIn(text).ifPresent(mistake -> fields.reject(part.key(), mistake));
            return text;
        };
        return PromptFormat.of(template, fields.flag("truncate_by_message", plain.truncateByMessage()));
    }

    private static FormatPreset preset(Fields spec, String name) {
        return FormatPreset.named(name).orElseGet(() -> {
            spec.reject(
                    "formatter",
                    "must hold templates or name a preset: "
                            + Stream.of(FormatPreset.values()).map(Units::word).collect(joining(", ")));
            return FormatPreset.PLAIN;
        });
    }

    private static @Nullable String keyword(Fields fields, String key) {
        String name = shortName(fields, key);
        return name == null ? null : name.toLowerCase(Locale.ROOT);
    }

    private static @Nullable String shortName(Fields fields, String key) {
        String name = fields.name(key);
        if (name != null && name.length() > MAX_NAME_LENGTH) {
            fields.reject(key, "is longer than the limit of " + MAX_NAME_LENGTH + " characters");
            return null;
        }
        return name;
    }
}
