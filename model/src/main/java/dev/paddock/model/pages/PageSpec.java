package dev.paddock.model.pages;

import dev.paddock.model.prompt.FormatPreset;
import dev.paddock.model.prompt.PromptFormat;
import dev.paddock.model.submission.Reported;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.submission.spec.Serving;
import dev.paddock.model.submission.spec.Spec;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.regex.Pattern;

/** A page's configuration as a spec. What is missing takes its default, and nothing is checked until it is resubmitted. */
final class PageSpec {
    private static final Pattern QUANTIZATION = Pattern.compile("(?:quantization_mode: |, profile:)([\\w.-]{1,40})");

    private PageSpec() {}

    static Spec of(Reported page, PageTimeline timeline) {
        boolean mkml = timeline.runs().stream()
                .flatMap(run -> run.stages().stream())
                .anyMatch(stage -> stage.name().equals("MKMLizer"));
        String quantization = page.text("quantization")
                .or(() -> timeline.lines().stream()
                        .filter(line -> line.about() == null
                                && (line.text().contains("quantization_mode")
                                        || line.text().contains("profile:")))
                        .flatMap(line -> QUANTIZATION.matcher(line.text()).results())
                        .map(found -> found.group(1))
                        .findFirst())
                .orElse(Spec.UNQUANTIZED);
        return new Spec(
                page.text("model_repo").or(() -> page.text("language_model")).orElse(""),
                null,
                null,
                // The platform repeats the id here, which would be the wrong name for the next version.
                page.text("model_name")
                        .filter(name -> !name.equals(page.fields().get(Page.ID)))
                        .orElse(null),
                page.text("developer_uid").orElse(null),
                page.text("platform").orElse(mkml ? Spec.MKML : Spec.VLLM),
                null,
                quantization,
                false,
                page.text("reward_model").orElse(Spec.BLANK.rewardModel()),
                params(page),
                formatter(page.dict("formatter")),
                Serving.DEFAULTS);
    }

    private static GenerationParams params(Reported page) {
        Map<?, ?> given = page.dict("generation_params");
        GenerationParams usual = GenerationParams.DEFAULTS;
        ToDoubleBiFunction<String, Number> number = (key, fallback) -> given.get(key) instanceof Number value
                ? value.doubleValue()
                : page.number(key).orElse(fallback.doubleValue());
        return new GenerationParams(
                number.applyAsDouble("temperature", usual.temperature()),
                number.applyAsDouble("top_p", usual.topP()),
                number.applyAsDouble("min_p", usual.minP()),
                (int) number.applyAsDouble("top_k", usual.topK()),
                number.applyAsDouble("presence_penalty", usual.presencePenalty()),
                number.applyAsDouble("frequency_penalty", usual.frequencyPenalty()),
                number.applyAsDouble("repetition_penalty", usual.repetitionPenalty()),
                given.get("stopping_words") instanceof List<?> words
                        ? words.stream().map(String::valueOf).toList()
                        : usual.stoppingWords(),
                (int) number.applyAsDouble("max_input_tokens", usual.maxInputTokens()),
                (int) number.applyAsDouble("max_output_tokens", usual.maxOutputTokens()),
                (int) number.applyAsDouble("best_of", usual.bestOf()));
    }

    private static PromptFormat formatter(Map<?, ?> given) {
        PromptFormat usual = FormatPreset.PLAIN.format();
        return PromptFormat.of(
                part -> given.get(part.key()) instanceof String template ? template : usual.template(part),
                given.get("truncate_by_message") instanceof Boolean flag ? flag : usual.truncateByMessage());
    }
}
