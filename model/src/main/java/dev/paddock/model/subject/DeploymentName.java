package dev.paddock.model.subject;

/** The name of a deployment, and of its server on the target: a letter, then letters, digits and single dashes. */
public record DeploymentName(String value) implements Subject {
    static final String PREFIX = "deployment/";

    /** The name for a deployment that is created for this submission. */
    public static DeploymentName createdFor(SubmissionId id) {
        String name = id.toString().replaceAll("[_-]+", "-").replaceFirst("^-", "");
        return new DeploymentName(Character.isDigit(name.charAt(0)) ? "m-" + name : name);
    }

    @Override
    public String key() {
        return PREFIX + value;
    }

    @Override
    public String toString() {
        return value;
    }
}
