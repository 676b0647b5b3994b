package dev.paddock.model.prompt.jinja;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The tokens that the parsers have not yet taken. */
final class Tokens {
    /** Keeps parsing and rendering far from the end of a thread's stack. */
    private static final int MAX_NESTING = 60;

    private static final int MAX_TOKENS_IN_TAG = 1000;

    private final List<Lexer.Token> tokens;
    private int at;
    private int tagStart;
    private int nesting;

    Tokens(List<Lexer.Token> tokens) {
        this.tokens = tokens;
    }

    Lexer.Token peek(int ahead) {
        return tokens.get(Math.min(at + ahead, tokens.size() - 1));
    }

    boolean sees(Lexer.Kind kind) {
        return peek(0).kind() == kind;
    }

    /** Whether a name or a symbol lies that far ahead. */
    boolean sees(int ahead, String word) {
        Lexer.Token token = peek(ahead);
        return (token.kind() == Lexer.Kind.NAME || token.kind() == Lexer.Kind.SYMBOL)
                && token.text().equals(word);
    }

    boolean takes(String word) {
        boolean there = sees(0, word);
        if (there) {
            advance();
        }
        return there;
    }

    /** The first of these that comes next; empty if none does. */
    Optional<String> takeAny(List<String> words) {
        return words.stream().filter(word -> sees(0, word)).findFirst().filter(this::takes);
    }

    void expect(String word) {
        if (!takes(word)) {
            throw unexpected();
        }
    }

    String take(Lexer.Kind kind) {
        if (!sees(kind)) {
            throw unexpected();
        }
        String text = peek(0).text();
        tagStart = kind == Lexer.Kind.BLOCK || kind == Lexer.Kind.OUTPUT ? at : tagStart;
        advance();
        return text;
    }

    <T> T nested(Supplier<T> parser) {
        if (++nesting > MAX_NESTING) {
            throw new TemplateException("it is nested deeper than the limit of " + MAX_NESTING);
        }
        T parsed = parser.get();
        nesting--;
        return parsed;
    }

    TemplateException unexpected() {
        return new TemplateException("it has " + peek(0).text() + " where that cannot stand");
    }

    private void advance() {
        if (++at - tagStart > MAX_TOKENS_IN_TAG) {
            throw new TemplateException("a tag has more than the limit of " + MAX_TOKENS_IN_TAG + " words");
        }
    }
}
