package dev.paddock.model.subject;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.text.Digests;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An id such as {@code qwen-qwen3-1-7b_v2}: a stem made from the repository, and a version counted per stem.
 *
 * @param version 0 for an imported blend, whose id ends in a date instead
 */
public record SubmissionId(String stem, int version) implements Subject {
    private static final int MAX_STEM_LENGTH = 29;
    private static final Pattern ID = Pattern.compile("([a-z0-9_-]{1,80})_v([1-9][0-9]{0,8})");

    private static final Pattern DATED = Pattern.compile("[a-z0-9_-]{1,80}_\\d{4}-\\d{2}-\\d{2}");

    public static String stemOf(String repository) {
        String slug = repository.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "-");
        if (slug.length() <= MAX_STEM_LENGTH) {
            return slug;
        }
        String suffix = "_" + new BigInteger(Digests.sha256(repository), 16).mod(BigInteger.valueOf(100_000));
        return slug.substring(0, MAX_STEM_LENGTH - suffix.length()) + suffix;
    }

    public static SubmissionId parse(String text) {
        Matcher id = ID.matcher(text);
        if (id.matches()) {
            return new SubmissionId(id.group(1), Integer.parseInt(id.group(2)));
        }
        if (DATED.matcher(text).matches()) {
            return new SubmissionId(text, 0);
        }
        throw new BadInputException(
                "\"" + text + "\" is not a submission id such as qwen-qwen3-1-7b_v1. See `paddock list`.");
    }

    @Override
    public String toString() {
        return version == 0 ? stem : stem + "_v" + version;
    }

    @Override
    public String key() {
        return toString();
    }
}
