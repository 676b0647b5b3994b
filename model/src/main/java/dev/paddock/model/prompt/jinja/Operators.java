package dev.paddock.model.prompt.jinja;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The operators that take two values. */
final class Operators {
    private Operators() {}

    static Object apply(String operator, Object left, Object right) {
        return switch (operator) {
            case "==" -> equal(left, right);
            case "!=" -> !equal(left, right);
            case "<" -> compare(left, right) < 0;
            case "<=" -> compare(left, right) <= 0;
            case ">" -> compare(left, right) > 0;
            case ">=" -> compare(left, right) >= 0;
            case "in" ->
                right instanceof String text
                        ? text.contains(Values.asText(left))
                        : Values.items(right).stream().anyMatch(item -> equal(item, left));
            case "~" -> Values.print(left) + Values.print(right);
            default ->
                left instanceof String || left instanceof List
                        ? onSequence(operator, left, right)
                        : arithmetic(operator, left, right);
        };
    }

    static int compare(Object left, Object right) {
        return left instanceof String text
                ? text.compareTo(Values.asText(right))
                : Double.compare(number(left), number(right));
    }

    /** Collections are compared as they are written, since writing them has limits. */
    private static boolean equal(Object left, Object right) {
        if ((left instanceof List && right instanceof List) || (left instanceof Map && right instanceof Map)) {
            return Literals.python(left).equals(Literals.python(right));
        }
        return (isNumber(left) && isNumber(right)) ? compare(left, right) == 0 : left.equals(right);
    }

    private static Object onSequence(String operator, Object left, Object right) {
        if (operator.equals("+") && (left instanceof String || right instanceof List)) {
            return left instanceof String text
                    ? text + Values.asText(right)
                    : Stream.concat(Values.items(left).stream(), Values.items(right).stream())
                            .toList();
        }
        if (operator.equals("*") && left instanceof String text) {
            Budget.requireSize((double) text.length() * Values.asInteger(right));
            return text.repeat(Math.clamp(Values.asInteger(right), 0, Budget.MAX_SIZE));
        }
        throw Values.wrongType(left, "a number for " + operator);
    }

    private static Object arithmetic(String operator, Object left, Object right) {
        double a = number(left);
        double b = number(right);
        if (b == 0 && List.of("/", "//", "%").contains(operator)) {
            throw new TemplateException("it divides by zero");
        }
        double result = switch (operator) {
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> a / b;
            case "//" -> Math.floor(a / b);
            default -> a - b * Math.floor(a / b);
        };
        return left instanceof Double || right instanceof Double || operator.equals("/")
                ? (Object) result
                : (Object) (long) result;
    }

    private static boolean isNumber(Object value) {
        return value instanceof Number || value instanceof Boolean;
    }

    private static double number(Object value) {
        return value instanceof Double real ? real : (double) Values.asInteger(value);
    }
}
