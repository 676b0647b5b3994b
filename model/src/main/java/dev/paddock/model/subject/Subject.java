package dev.paddock.model.subject;

/** What a run, a log or an event is about. */
public sealed interface Subject permits SubmissionId, DeploymentName, EndpointName {
    /** How the store names it. No two subjects share one, whatever their types. */
    String key();

    static Subject ofKey(String key) {
        if (key.startsWith(EndpointName.PREFIX)) {
            return new EndpointName(key.substring(EndpointName.PREFIX.length()));
        }
        return key.startsWith(DeploymentName.PREFIX)
                ? new DeploymentName(key.substring(DeploymentName.PREFIX.length()))
                : SubmissionId.parse(key);
    }
}
