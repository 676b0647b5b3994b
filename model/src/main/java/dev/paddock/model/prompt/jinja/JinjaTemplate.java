package dev.paddock.model.prompt.jinja;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;

/** A parsed template. It can be rendered by several threads at once. */
public final class JinjaTemplate {
    private static final int MAX_LENGTH = 200_000;

    private final Statement body;

    /** @throws TemplateException if it is not valid */
    public JinjaTemplate(String source) {
        if (source.length() > MAX_LENGTH) {
            throw new TemplateException("it is longer than the limit of " + MAX_LENGTH + " characters");
        }
        body = new StatementParser(new Tokens(Lexer.read(source))).template();
    }

    /**
     * With the variables that Transformers gives a template when it asks for a reply.
     *
     * @param now what {@code strftime_now} tells
     * @throws TemplateException if it fails, raises an exception of its own, or passes a limit
     */
    public String renderChat(List<Map<String, String>> messages, Map<String, String> specialTokens, LocalDateTime now) {
        var scope = new Scope(null, new Budget());
        Globals.all(now).forEach(scope::set);
        specialTokens.forEach(scope::set);
        Map.of("messages", messages, "add_generation_prompt", true, "tools", Absent.NONE, "documents", Absent.NONE)
                .forEach(scope::set);
        var out = new StringBuilder();
        try {
            body.run(scope, out);
        } catch (StackOverflowError _) {
            // Each kind of nesting has its limit, but they multiply.
            throw new TemplateException("its macros and expressions are nested too deeply");
        }
        return out.toString();
    }
}
