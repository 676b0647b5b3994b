package dev.paddock.model.prompt.jinja;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a template into tokens, and drops the white space that Jinja drops with {@code trim_blocks} and {@code lstrip_blocks}. */
final class Lexer {
    enum Kind {
        TEXT,
        OUTPUT,
        BLOCK,
        END,
        NAME,
        STRING,
        NUMBER,
        SYMBOL,
        EOF
    }

    record Token(Kind kind, String text) {}

    private static final Pattern OPENING = Pattern.compile("\\{([{%#])([-+]?)");
    private static final Pattern CLOSING = Pattern.compile("([-+]?)([}%#])}");
    private static final Pattern WORD =
            Pattern.compile("([A-Za-z_]\\w*)|(\\d{1,18}(?:\\.\\d+)?)|//|\\*\\*|[=!<>]=|[-+*/%~<>=|.,:()\\[\\]{}]");
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(u\\p{XDigit}{4}|x\\p{XDigit}{2}|.)");

    private final String source;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    private Lexer(String source) {
        this.source = source;
    }

    static List<Token> read(String source) {
        String lines = source.replace("\r\n", "\n").replace('\r', '\n');
        var lexer = new Lexer(lines.endsWith("\n") ? lines.substring(0, lines.length() - 1) : lines);
        lexer.readAll();
        return lexer.tokens;
    }

    private void readAll() {
        Matcher opening = OPENING.matcher(source);
        while (opening.find(at)) {
            boolean output = opening.group(1).equals("{");
            String text = source.substring(at, opening.start());
            int line = text.lastIndexOf('\n') + 1;
            if (opening.group(2).equals("-")) {
                text = text.stripTrailing();
            } else if (!output
                    && opening.group(2).isEmpty()
                    && text.substring(line).isBlank()
                    && (line > 0 || at == 0 || source.charAt(at - 1) == '\n')) {
                text = text.substring(0, line);
            }
            tokens.add(new Token(Kind.TEXT, text));
            at = opening.end();
            String sign = opening.group(1).equals("#") ? skipComment() : readTag(output);
            if (sign.equals("-")) {
                skipSpace();
            } else if (!output && sign.isEmpty() && source.startsWith("\n", at)) {
                at++;
            }
        }
        tokens.add(new Token(Kind.TEXT, source.substring(at)));
        tokens.add(new Token(Kind.EOF, "the end"));
    }

    /** @return the sign before its closing brace */
    private String skipComment() {
        int end = source.indexOf("#}", at);
        if (end < 0) {
            throw new TemplateException("a comment is not closed");
        }
        String sign = end > at && "-+".indexOf(source.charAt(end - 1)) >= 0 ? source.substring(end - 1, end) : "";
        at = end + 2;
        return sign;
    }

    /** @return the sign before its closing brace */
    private String readTag(boolean output) {
        tokens.add(new Token(output ? Kind.OUTPUT : Kind.BLOCK, "a tag"));
        Matcher closing = CLOSING.matcher(source);
        Matcher word = WORD.matcher(source);
        for (int braces = 0; ; ) {
            skipSpace();
            if (braces == 0
                    && closing.region(at, source.length()).lookingAt()
                    && closing.group(2).equals(output ? "}" : "%")) {
                tokens.add(new Token(Kind.END, "the end of the tag"));
                at = closing.end();
                return closing.group(1);
            } else if (source.startsWith("'", at) || source.startsWith("\"", at)) {
                readString();
            } else if (word.region(at, source.length()).lookingAt()) {
                tokens.add(new Token(
                        word.group(1) != null ? Kind.NAME : word.group(2) != null ? Kind.NUMBER : Kind.SYMBOL,
                        word.group()));
                braces += word.group().equals("{") ? 1 : word.group().equals("}") ? -1 : 0;
                at = word.end();
            } else {
                throw new TemplateException(
                        at == source.length()
                                ? "a tag is not closed"
                                : "it has an unexpected " + source.charAt(at) + " at character " + (at + 1));
            }
        }
    }

    private void readString() {
        int end = at + 1;
        while (end < source.length() && source.charAt(end) != source.charAt(at)) {
            end += source.charAt(end) == '\\' ? 2 : 1;
        }
        if (end >= source.length()) {
            throw new TemplateException("a quote is not closed");
        }
        tokens.add(new Token(
                Kind.STRING,
                ESCAPE.matcher(source.substring(at + 1, end))
                        .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape.group(1))))));
        at = end + 1;
    }

    private static String unescape(String escape) {
        return switch (escape) {
            case "n" -> "\n";
            case "t" -> "\t";
            case "r" -> "\r";
            case "\n" -> "";
            case "\\", "'", "\"" -> escape;
            default ->
                escape.matches("[ux].+")
                        ? Character.toString(Integer.parseInt(escape.substring(1), 16))
                        : "\\" + escape;
        };
    }

    private void skipSpace() {
        while (at < source.length() && Character.isWhitespace(source.charAt(at))) {
            at++;
        }
    }
}
