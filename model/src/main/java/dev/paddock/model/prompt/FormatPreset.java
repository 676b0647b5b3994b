package dev.paddock.model.prompt;

import java.util.Optional;
import java.util.stream.Stream;

/** Formatters for the common families of chat models. */
@SuppressWarnings("ImmutableEnumChecker") // PromptFormat is a record of strings.
public enum FormatPreset {
    PLAIN(
            "Plain",
            new PromptFormat(
                    "About {bot_name}: {memory}\n",
                    "{prompt}\n",
                    "{bot_name}: {message}\n",
                    "{user_name}: {message}\n",
                    "{bot_name}:",
                    true)),
    CHATML(
            "ChatML",
            new PromptFormat(
                    "<|im_start|>system\nYou are {bot_name}. {memory}<|im_end|>\n",
                    "<|im_start|>system\n{prompt}<|im_end|>\n",
                    "<|im_start|>assistant\n{message}<|im_end|>\n",
                    "<|im_start|>user\n{message}<|im_end|>\n",
                    "<|im_start|>assistant\n",
                    true)),
    VICUNA(
            "Vicuna",
            new PromptFormat(
                    "The assistant is {bot_name}. {memory}\n",
                    "{prompt}\n",
                    "ASSISTANT: {message}</s>\n",
                    "USER: {message}\n",
                    "ASSISTANT:",
                    true));

    private final String title;
    private final PromptFormat format;

    FormatPreset(String title, PromptFormat format) {
        this.title = title;
        this.format = format;
    }

    public static Optional<FormatPreset> named(String name) {
        return Stream.of(values())
                .filter(preset -> preset.name().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    public String title() {
        return title;
    }

    public PromptFormat format() {
        return format;
    }
}
