package dev.paddock.model.prompt.jinja;

import java.util.Collection;
import java.util.function.Supplier;

/** What one rendering may still use. The limits are far above what real templates need for the longest conversation. */
final class Budget {
    static final int MAX_SIZE = 20_000_000;
    private static final long MAX_WORK = 500_000_000;
    private static final int STEP = 25;
    private static final int MAX_CALL_DEPTH = 30;

    private long work;
    private int depth;

    /** Counts one step, and the size of the value that it made or read. */
    <T> T spend(T value) {
        int size = switch (value) {
            case CharSequence text -> text.length();
            case Collection<?> items -> items.size();
            default -> 0;
        };
        requireSize(size);
        work += STEP + size;
        if (work > MAX_WORK) {
            throw new TemplateException("it does more work than the limit allows");
        }
        return value;
    }

    Object call(Supplier<Object> macro) {
        if (++depth > MAX_CALL_DEPTH) {
            throw new TemplateException("its macros call each other more than " + MAX_CALL_DEPTH + " deep");
        }
        Object result = macro.get();
        depth--;
        return result;
    }

    /** Comes before anything is made whose size a template can choose. */
    static void requireSize(double size) {
        if (size > MAX_SIZE) {
            throw new TemplateException(
                    "it makes a value larger than the limit of " + MAX_SIZE + " characters or items");
        }
    }
}
