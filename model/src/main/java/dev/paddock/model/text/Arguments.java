package dev.paddock.model.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A server's command-line arguments. Nothing is expanded, and no shell ever sees them. */
public final class Arguments {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");
    private static final Pattern FLAG = Pattern.compile("(?s)(--?[A-Za-z][^=\\s]*)(?:=(.*))?");
    private static final Pattern CREDENTIAL = Pattern.compile("--(api[-_]key|hf[-_]token)(=|\\s|$)");

    private Arguments() {}

    /** Splits a line into words at spaces outside quotes. Empty if a quote is left open. */
    public static Optional<List<String>> split(String line) {
        var words = new ArrayList<String>();
        var word = new StringBuilder();
        boolean inWord = false;
        char quote = 0;
        for (int i = 0; i <= line.length(); i++) {
            char c = i < line.length() ? line.charAt(i) : ' ';
            if (quote == 0 && Character.isWhitespace(c)) {
                if (inWord) {
                    words.add(word.toString());
                }
                word.setLength(0);
                inWord = false;
                continue;
            }
            inWord = true;
            if (c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == '\'' || c == '"')) {
                quote = c;
            } else {
                word.append(c);
            }
        }
        return quote == 0 ? Optional.of(words) : Optional.empty();
    }

    /** The reverse of {@link #split}. A shell reads it the same way. */
    public static String join(List<String> words) {
        return words.stream()
                .map(word -> PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\"'\"'") + "'")
                .collect(Collectors.joining(" "));
    }

    public static boolean holdCredential(String line) {
        return CREDENTIAL.matcher(line).find();
    }

    /** The flags among them, without values, and with dashes for the underscores that vLLM also takes. */
    public static List<String> flags(List<String> words) {
        return words.stream().flatMap(word -> flag(word).stream()).toList();
    }

    /** The value of a flag's last use. */
    public static Optional<String> value(List<String> words, String flag) {
        for (int i = words.size() - 1; i >= 0; i--) {
            if (flag(words.get(i)).filter(flag::equals).isPresent()) {
                int equals = words.get(i).indexOf('=');
                return equals >= 0
                        ? Optional.of(words.get(i).substring(equals + 1))
                        : words.stream().skip(i + 1L).findFirst();
            }
        }
        return Optional.empty();
    }

    /** Both lists, without those flags of the first, and their values, that the second has too. */
    public static List<String> override(List<String> base, List<String> overrides) {
        UnaryOperator<String> setting = flag -> flag.replaceFirst("^--no-", "--");
        List<String> replaced = flags(overrides).stream().map(setting).toList();
        var merged = new ArrayList<String>();
        boolean dropping = false;
        for (String word : base) {
            dropping = flag(word).map(setting).map(replaced::contains).orElse(dropping);
            if (!dropping) {
                merged.add(word);
            }
        }
        merged.addAll(overrides);
        return merged;
    }

    private static Optional<String> flag(String word) {
        return Optional.of(FLAG.matcher(word))
                .filter(Matcher::matches)
                .map(found -> found.group(1).replace('_', '-'));
    }
}
