package dev.paddock.model.targets;

import org.jspecify.annotations.Nullable;

/**
 * One finding of the doctor.
 *
 * @param fix null if nothing is wrong
 */
public record Check(
        String name,
        Severity result,
        String detail,
        @Nullable String fix) {
    public enum Severity {
        OK,
        /** Deployments can work, but something is limited or doubtful. */
        WARNING,
        FAILED
    }

    public static Check ok(String name, String detail) {
        return new Check(name, Severity.OK, detail, null);
    }

    public static Check warning(String name, String detail, String fix) {
        return new Check(name, Severity.WARNING, detail, fix);
    }

    public static Check failed(String name, String detail, String fix) {
        return new Check(name, Severity.FAILED, detail, fix);
    }
}
