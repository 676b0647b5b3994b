package dev.paddock.services.conversation;

import dev.paddock.model.prompt.Conversation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A conversation as "Name: message" lines. Any other line continues a message. */
final class Transcript {
    private static final Pattern SPOKEN =
            Pattern.compile("\\s*+(?:\\*\\*)?([^:\\n]{1,40}?)(?:\\*\\*)?:(?:\\*\\*)?(?:\\s+(.*))?");

    /** Training sets keep a whole exchange in one text, under such headings. */
    private static final Pattern HEADING =
            Pattern.compile("### ?(Human|User|Instruction|Input|Assistant|Response|System):");

    /** Or as a chat template has rendered it: ChatML's, Llama 3's, Gemma's, Zephyr's or Phi's. */
    private static final Pattern ROLE_TOKEN = Pattern.compile(
            "(?:<\\|im_start\\|>|<\\|start_header_id\\|>|<start_of_turn>|<\\|)(system|user|assistant|model)(?:<\\|end_header_id\\|>|\\|>|(?=\\s))");

    /** Llama 2's and Mistral's. */
    private static final Pattern INSTRUCTION_TOKEN = Pattern.compile("\\[INST]\\s*+(<<SYS>>)?|<</SYS>>|\\[/INST]");

    private static final Pattern END_TOKEN =
            Pattern.compile("</?s>|<[be]os>|<end_of_turn>|<\\|(im_end|eot_id|end|endoftext|(begin|end)_of_text)\\|>");

    private Transcript() {}

    /** Whether a text that is otherwise one message has both a user's part and an answer. */
    static boolean holdsAnswer(String text, Conversation opening) {
        Set<Speaker> known = lines(text).stream()
                .map(SPOKEN::matcher)
                .filter(Matcher::matches)
                .flatMap(spoken -> Speaker.of(spoken.group(1), opening).stream())
                .collect(Collectors.toSet());
        return known.contains(Speaker.USER) && known.contains(Speaker.BOT);
    }

    /** @return what stands before the first message, which sets the scene */
    static String read(String text, ConversationBuilder conversation) {
        List<String> lines = lines(text);
        Map<String, Speaker> speakers = speakers(lines, conversation.opening());
        if (speakers.isEmpty()) {
            conversation.add(Speaker.USER, text);
            return "";
        }
        var scene = new StringJoiner("\n");
        var messages = new ArrayList<Map.Entry<Speaker, StringJoiner>>();
        for (String line : lines) {
            Matcher spoken = SPOKEN.matcher(line);
            Speaker speaker = spoken.matches() ? speakers.get(spoken.group(1)) : null;
            if (speaker != null) {
                messages.add(Map.entry(speaker, new StringJoiner("\n")));
            }
            String said = speaker == null ? line : spoken.group(2);
            if (said != null) {
                (messages.isEmpty() ? scene : messages.getLast().getValue()).add(said);
            }
        }
        messages.forEach(message ->
                conversation.add(message.getKey(), message.getValue().toString().strip()));
        return scene.toString().strip();
    }

    /** Labels that say who speaks come first. Of the others, the first is the user and the next the bot, if these are still unknown. */
    private static Map<String, Speaker> speakers(List<String> lines, Conversation opening) {
        var speakers = new HashMap<String, Speaker>();
        var names = new LinkedHashSet<String>();
        lines.stream()
                .map(SPOKEN::matcher)
                .filter(Matcher::matches)
                .forEach(spoken -> Speaker.of(spoken.group(1), opening)
                        .filter(speaker -> speaker != Speaker.TOOL)
                        .ifPresentOrElse(speaker -> speakers.put(spoken.group(1), speaker), () -> {
                            if (spoken.group(2) != null) {
                                names.add(spoken.group(1));
                            }
                        }));
        // A single unknown label, as in "Translate: hello", is part of a message.
        if (speakers.isEmpty() && names.size() < 2) {
            return Map.of();
        }
        for (Speaker wanted : List.of(Speaker.USER, Speaker.BOT)) {
            if (!speakers.containsValue(wanted) && !names.isEmpty()) {
                speakers.put(names.removeFirst(), wanted);
            }
        }
        return speakers;
    }

    private static List<String> lines(String text) {
        return HEADING.matcher(withoutTemplate(text))
                .replaceAll(heading -> switch (heading.group(1)) {
                    case "Input" -> "";
                    case "Assistant", "Response" -> "\nAssistant: ";
                    case "System" -> "\nSystem: ";
                    default -> "\nUser: ";
                })
                .lines()
                .map(String::stripTrailing)
                .toList();
    }

    private static String withoutTemplate(String text) {
        String labelled = INSTRUCTION_TOKEN
                .matcher(ROLE_TOKEN.matcher(text).replaceAll("\n$1: "))
                .replaceAll(token -> token.group(1) != null
                        ? "\nSystem: "
                        : token.group().equals("[/INST]") ? "\nAssistant: " : "\nUser: ");
        return labelled.equals(text) ? text : END_TOKEN.matcher(labelled).replaceAll("");
    }
}
