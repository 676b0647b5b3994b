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
                    true)),
    // None of these writes the token that begins a text, since the server adds it.
    LLAMA3(
            "Llama 3",
            new PromptFormat(
                    "<|start_header_id|>system<|end_header_id|>\n\nYou are {bot_name}. {memory}<|eot_id|>",
                    "<|start_header_id|>system<|end_header_id|>\n\n{prompt}<|eot_id|>",
                    "<|start_header_id|>assistant<|end_header_id|>\n\n{message}<|eot_id|>",
                    "<|start_header_id|>user<|end_header_id|>\n\n{message}<|eot_id|>",
                    "<|start_header_id|>assistant<|end_header_id|>\n\n",
                    true)),
    MISTRAL(
            "Mistral",
            new PromptFormat(
                    "[INST] You are {bot_name}. {memory}[/INST]",
                    "[INST] {prompt}[/INST]",
                    " {message}</s>",
                    "[INST] {message}[/INST]",
                    "",
                    true)),
    GEMMA(
            "Gemma",
            new PromptFormat(
                    "<start_of_turn>user\nYou are {bot_name}. {memory}<end_of_turn>\n",
                    "<start_of_turn>user\n{prompt}<end_of_turn>\n",
                    "<start_of_turn>model\n{message}<end_of_turn>\n",
                    "<start_of_turn>user\n{message}<end_of_turn>\n",
                    "<start_of_turn>model\n",
                    true)),
    CHAT_TEMPLATE("Model's own", PromptFormat.ofChatTemplate(true));

    private final String title;
    private final PromptFormat format;

    FormatPreset(String title, PromptFormat format) {
        this.title = title;
        this.format = format;
    }

    public static Optional<FormatPreset> named(String name) {
        return Stream.of(values())
                .filter(preset -> preset.name().equalsIgnoreCase(name.strip().replace('-', '_')))
                .findFirst();
    }

    public String title() {
        return title;
    }

    public PromptFormat format() {
        return format;
    }
}
