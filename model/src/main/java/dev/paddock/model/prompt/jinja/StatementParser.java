package dev.paddock.model.prompt.jinja;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads a template's text and tags. */
final class StatementParser {
    private final Tokens tokens;
    private final ExpressionParser expressions;

    StatementParser(Tokens tokens) {
        this.tokens = tokens;
        this.expressions = new ExpressionParser(tokens);
    }

    Statement template() {
        Statement body = parts(List.of());
        tokens.take(Lexer.Kind.EOF);
        return body;
    }

    /** Ends the open tag, and reads up to the name of the tag that ends its body. */
    private Statement body(String... endings) {
        tokens.take(Lexer.Kind.END);
        Statement body = tokens.nested(() -> parts(List.of(endings)));
        tokens.take(Lexer.Kind.BLOCK);
        return body;
    }

    private Statement parts(List<String> endings) {
        var parts = new ArrayList<Statement>();
        while (!tokens.sees(Lexer.Kind.EOF)
                && !(tokens.sees(Lexer.Kind.BLOCK)
                        && endings.contains(tokens.peek(1).text()))) {
            parts.add(part());
        }
        return (scope, out) -> {
            for (Statement part : parts) {
                Statement.Flow flow = part.run(scope, out);
                if (flow != Statement.Flow.ON) {
                    return flow;
                }
            }
            return Statement.Flow.ON;
        };
    }

    private Statement part() {
        if (tokens.sees(Lexer.Kind.TEXT)) {
            String text = tokens.take(Lexer.Kind.TEXT);
            return output(_ -> text);
        }
        boolean output = tokens.sees(Lexer.Kind.OUTPUT);
        tokens.take(output ? Lexer.Kind.OUTPUT : Lexer.Kind.BLOCK);
        Statement statement = output ? output(expressions.expression()) : block(tokens.take(Lexer.Kind.NAME));
        tokens.take(Lexer.Kind.END);
        return statement;
    }

    private Statement block(String name) {
        return switch (name) {
            case "if" -> conditional();
            case "for" -> loop();
            case "set" -> assignment();
            case "macro" -> macro();
            case "break" -> (_, _) -> Statement.Flow.BREAK;
            case "continue" -> (_, _) -> Statement.Flow.CONTINUE;
            // Transformers' mark of what the assistant wrote, which changes no output.
            case "generation" -> closed("endgeneration");
            default -> throw new TemplateException("it has the tag " + name + ", which is unknown or out of place");
        };
    }

    private Statement closed(String ending) {
        Statement body = body(ending);
        tokens.expect(ending);
        return body;
    }

    private Statement conditional() {
        Expression condition = expressions.expression();
        Statement then = body("elif", "else", "endif");
        Statement otherwise = tokens.takes("elif") ? tokens.nested(this::conditional) : otherwise("endif");
        return (scope, out) -> (Values.isTrue(condition.in(scope)) ? then : otherwise).run(scope, out);
    }

    private Statement otherwise(String ending) {
        if (tokens.takes("else")) {
            return closed(ending);
        }
        tokens.expect(ending);
        return (_, _) -> Statement.Flow.ON;
    }

    private Statement loop() {
        BiConsumer<Scope, Object> target = target();
        tokens.expect("in");
        Expression source = expressions.withoutCondition();
        Expression wanted = tokens.takes("if") ? expressions.expression() : _ -> true;
        Statement body = body("else", "endfor");
        Statement ifEmpty = otherwise("endfor");
        return (scope, out) -> {
            Function<Object, Scope> pass = item -> {
                Scope inner = scope.inner();
                target.accept(inner, scope.budget.spend(item));
                return inner;
            };
            List<Object> items = Values.items(source.in(scope)).stream()
                    .filter(item -> Values.isTrue(wanted.in(pass.apply(item))))
                    .toList();
            for (int i = 0; i < items.size(); i++) {
                Scope inner = pass.apply(items.get(i));
                inner.set("loop", position(items, i));
                if (body.run(inner, out) == Statement.Flow.BREAK) {
                    break;
                }
            }
            return items.isEmpty() ? ifEmpty.run(scope.inner(), out) : Statement.Flow.ON;
        };
    }

    private static Map<String, Object> position(List<Object> items, long index) {
        long length = items.size();
        return Map.of(
                "index",
                index + 1,
                "index0",
                index,
                "revindex",
                length - index,
                "revindex0",
                length - index - 1,
                "first",
                index == 0,
                "last",
                index == length - 1,
                "length",
                length,
                "previtem",
                index == 0 ? Absent.UNDEFINED : Values.item(items, index - 1),
                "nextitem",
                Values.item(items, index + 1));
    }

    private Statement assignment() {
        BiConsumer<Scope, Object> target = target();
        Expression value;
        if (tokens.takes("=")) {
            value = expressions.expression();
        } else {
            Statement body = closed("endset");
            value = scope -> captured(body, scope.inner());
        }
        return (scope, _) -> {
            target.accept(scope, value.in(scope));
            return Statement.Flow.ON;
        };
    }

    /** A name, several names that take a list apart, or an attribute of a namespace. */
    private BiConsumer<Scope, Object> target() {
        var names = new ArrayList<String>();
        boolean parenthesized = tokens.takes("(");
        do {
            names.add(tokens.take(Lexer.Kind.NAME));
        } while (tokens.takes(","));
        if (parenthesized) {
            tokens.expect(")");
        }
        if (tokens.takes(".")) {
            String attribute = tokens.take(Lexer.Kind.NAME);
            return (scope, value) -> {
                if (!(scope.get(names.getFirst()) instanceof Namespace namespace)) {
                    throw new TemplateException(names.getFirst() + " is no namespace");
                }
                namespace.attributes.put(attribute, value);
            };
        }
        return (scope, value) -> {
            List<Object> parts = names.size() == 1 ? List.of(value) : Values.items(value);
            if (parts.size() != names.size()) {
                throw new TemplateException("it gives " + parts.size() + " values to " + names.size() + " names");
            }
            IntStream.range(0, names.size()).forEach(i -> scope.set(names.get(i), parts.get(i)));
        };
    }

    private Statement macro() {
        String name = tokens.take(Lexer.Kind.NAME);
        var parameters = new LinkedHashMap<String, Expression>();
        tokens.expect("(");
        expressions.until(
                ")",
                () -> parameters.put(
                        tokens.take(Lexer.Kind.NAME),
                        tokens.takes("=") ? expressions.expression() : _ -> Absent.UNDEFINED));
        Statement body = closed("endmacro");
        return (scope, _) -> {
            scope.set(name, (Call.Target) call -> scope.budget.call(() -> {
                Scope inner = scope.inner();
                int position = 0;
                for (var parameter : parameters.entrySet()) {
                    inner.set(
                            parameter.getKey(),
                            call.get(
                                    position++,
                                    parameter.getKey(),
                                    parameter.getValue().in(inner)));
                }
                return captured(body, inner);
            }));
            return Statement.Flow.ON;
        };
    }

    private static String captured(Statement body, Scope scope) {
        var out = new StringBuilder();
        body.run(scope, out);
        return out.toString();
    }

    private static Statement output(Expression value) {
        return (scope, out) -> {
            Budget.requireSize(out.append(scope.budget.spend(Values.print(value.in(scope))))
                    .length());
            return Statement.Flow.ON;
        };
    }
}
