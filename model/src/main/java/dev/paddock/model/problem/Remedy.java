package dev.paddock.model.problem;

/** The one action that is offered beside something that needs a person. */
public enum Remedy {
    REACTIVATE("Reactivate"),
    RETRY("Retry"),
    CANCEL("Cancel the run"),
    RESUBMIT("Resubmit"),
    CLEAN_UP("Clean up…"),
    SEE_ENGINES("See engines"),
    RESTART("Restart…"),
    SCALE("Scale…"),
    DEACTIVATE("Deactivate…"),
    SEE_LOG("Read the log"),
    SEE_METRICS("See the charts"),
    SEE_REPLICAS("See replicas"),
    SEE_TARGET("Check the target");

    private final String title;

    Remedy(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
