package dev.paddock.model.prompt.jinja;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads expressions, with a method for each level of Jinja's precedence, the weakest first. */
record ExpressionParser(Tokens tokens) {
    private static final List<String> COMPARISONS = List.of("==", "!=", "<", "<=", ">", ">=", "in");
    private static final List<List<String>> ARITHMETIC =
            List.of(List.of("+", "-"), List.of("~"), List.of("*", "/", "//", "%"));

    Expression expression() {
        return tokens.nested(() -> {
            Expression value = withoutCondition();
            if (!tokens.takes("if")) {
                return value;
            }
            Expression condition = withoutCondition();
            Expression otherwise = tokens.takes("else") ? expression() : _ -> Absent.UNDEFINED;
            return scope -> (Values.isTrue(condition.in(scope)) ? value : otherwise).in(scope);
        });
    }

    /** For where an {@code if} that follows belongs to the statement. */
    Expression withoutCondition() {
        return logical("or", () -> logical("and", this::negation));
    }

    private Expression filter(Expression value) {
        String name = tokens.take(Lexer.Kind.NAME);
        Function<Scope, Call> arguments = tokens.takes("(") ? arguments() : _ -> new Call(List.of(), Map.of());
        return scope ->
                scope.budget.spend(Filters.apply(name, scope.budget.spend(value.in(scope)), arguments.apply(scope)));
    }

    private Expression logical(String word, Supplier<Expression> operand) {
        Expression all = operand.get();
        while (tokens.takes(word)) {
            Expression left = all;
            Expression right = operand.get();
            all = scope -> {
                Object first = left.in(scope);
                return Values.isTrue(first) == word.equals("or") ? first : right.in(scope);
            };
        }
        return all;
    }

    private Expression negation() {
        return tokens.takes("not") ? not(tokens.nested(this::negation)) : comparison();
    }

    /** As in Python, {@code a < b < c} asks both. */
    private Expression comparison() {
        Expression last = arithmetic(0);
        var links = new ArrayList<Expression>();
        while (true) {
            boolean negated = tokens.sees(1, "in") && tokens.takes("not");
            Optional<String> operator = tokens.takeAny(COMPARISONS);
            if (operator.isEmpty()) {
                return links.isEmpty() ? last : scope -> links.stream().allMatch(link -> Values.isTrue(link.in(scope)));
            }
            Expression right = arithmetic(0);
            Expression link = binary(operator.get(), last, right);
            links.add(negated ? not(link) : link);
            last = right;
        }
    }

    private Expression arithmetic(int level) {
        if (level == ARITHMETIC.size()) {
            return filtered(signed());
        }
        Expression all = arithmetic(level + 1);
        while (ARITHMETIC.get(level).stream().anyMatch(operator -> tokens.sees(0, operator))) {
            all = binary(tokens.take(Lexer.Kind.SYMBOL), all, arithmetic(level + 1));
        }
        return all;
    }

    private Expression signed() {
        return tokens.takes("-") ? binary("-", _ -> 0L, tokens.nested(this::signed)) : postfix(primary());
    }

    private Expression filtered(Expression operand) {
        Expression value = operand;
        while (tokens.sees(0, "|") || tokens.sees(0, "is")) {
            value = tokens.takes("|") ? filter(value) : test(value);
        }
        return value;
    }

    private Expression test(Expression value) {
        tokens.expect("is");
        boolean negated = tokens.takes("not");
        String name = tokens.take(Lexer.Kind.NAME);
        boolean bare = tokens.sees(Lexer.Kind.STRING)
                || tokens.sees(Lexer.Kind.NUMBER)
                || tokens.sees(0, "[")
                || (tokens.sees(Lexer.Kind.NAME)
                        && Stream.of("and", "or", "else", "if").noneMatch(word -> tokens.sees(0, word)));
        List<Expression> given = tokens.takes("(") ? sequence(")") : bare ? List.of(postfix(primary())) : List.of();
        return scope -> Tests.holds(name, value.in(scope), new Call(values(given, scope), Map.of())) != negated;
    }

    private Expression postfix(Expression operand) {
        Expression all = operand;
        while (true) {
            Expression value = all;
            if (tokens.takes(".")) {
                Object key = tokens.sees(Lexer.Kind.NUMBER) ? number() : tokens.take(Lexer.Kind.NAME);
                all = scope -> Methods.attribute(value.in(scope), key);
            } else if (tokens.takes("[")) {
                all = subscript(value);
            } else if (tokens.takes("(")) {
                Function<Scope, Call> arguments = arguments();
                all = scope -> {
                    if (value.in(scope) instanceof Call.Target target) {
                        return scope.budget.spend(target.call(arguments.apply(scope)));
                    }
                    throw new TemplateException("it calls a function or a method that Paddock does not have");
                };
            } else {
                return all;
            }
        }
    }

    private Expression subscript(Expression value) {
        var parts = new ArrayList<Expression>();
        do {
            parts.add(tokens.sees(0, ":") || tokens.sees(0, "]") ? _ -> Absent.NONE : expression());
        } while (tokens.takes(":"));
        tokens.expect("]");
        return scope -> scope.budget.spend(
                parts.size() == 1
                        ? Values.item(value.in(scope), parts.getFirst().in(scope))
                        : Values.slice(value.in(scope), new Call(values(parts, scope), Map.of())));
    }

    private Expression primary() {
        if (tokens.sees(Lexer.Kind.STRING)) {
            var joined = new StringBuilder();
            while (tokens.sees(Lexer.Kind.STRING)) {
                joined.append(tokens.take(Lexer.Kind.STRING));
            }
            return constant(joined.toString());
        } else if (tokens.sees(Lexer.Kind.NUMBER)) {
            return constant(number());
        } else if (tokens.takes("[")) {
            List<Expression> items = sequence("]");
            return scope -> values(items, scope);
        } else if (tokens.takes("{")) {
            return dictionary();
        } else if (tokens.takes("(")) {
            return parenthesized();
        }
        String name = tokens.take(Lexer.Kind.NAME);
        return switch (name) {
            case "true", "True" -> constant(true);
            case "false", "False" -> constant(false);
            case "none", "None" -> constant(Absent.NONE);
            default -> scope -> scope.budget.spend(scope.get(name));
        };
    }

    /** A tuple is taken for a list. */
    private Expression parenthesized() {
        if (tokens.takes(")")) {
            return constant(List.of());
        }
        Expression first = expression();
        if (tokens.takes(")")) {
            return first;
        }
        tokens.expect(",");
        List<Expression> items =
                Stream.concat(Stream.of(first), sequence(")").stream()).toList();
        return scope -> values(items, scope);
    }

    private Expression dictionary() {
        var entries = new LinkedHashMap<Expression, Expression>();
        until("}", () -> {
            Expression key = expression();
            tokens.expect(":");
            entries.put(key, expression());
        });
        return scope -> {
            var map = new LinkedHashMap<Object, Object>();
            entries.forEach((key, value) -> map.put(Values.asKey(key.in(scope)), value.in(scope)));
            return map;
        };
    }

    private Function<Scope, Call> arguments() {
        var positional = new ArrayList<Expression>();
        var named = new LinkedHashMap<String, Expression>();
        until(")", () -> {
            if (tokens.sees(1, "=")) {
                String name = tokens.take(Lexer.Kind.NAME);
                tokens.expect("=");
                named.put(name, expression());
            } else {
                positional.add(expression());
            }
        });
        return scope -> {
            var values = new LinkedHashMap<String, Object>();
            named.forEach((name, value) -> values.put(name, value.in(scope)));
            return new Call(values(positional, scope), values);
        };
    }

    private List<Expression> sequence(String closing) {
        var items = new ArrayList<Expression>();
        until(closing, () -> items.add(expression()));
        return items;
    }

    /** Items with commas between them, and perhaps one after the last. */
    void until(String closing, Runnable item) {
        while (!tokens.takes(closing)) {
            item.run();
            if (!tokens.sees(0, closing)) {
                tokens.expect(",");
            }
        }
    }

    private Object number() {
        String text = tokens.take(Lexer.Kind.NUMBER);
        return text.contains(".") ? (Object) Double.valueOf(text) : (Object) Long.valueOf(text);
    }

    private static Expression binary(String operator, Expression left, Expression right) {
        return scope -> scope.budget.spend(Operators.apply(operator, left.in(scope), right.in(scope)));
    }

    private static Expression not(Expression value) {
        return scope -> !Values.isTrue(value.in(scope));
    }

    private static Expression constant(Object value) {
        return _ -> value;
    }

    private static List<Object> values(List<Expression> items, Scope scope) {
        return items.stream().map(item -> item.in(scope)).toList();
    }
}
