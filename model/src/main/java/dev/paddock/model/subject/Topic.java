package dev.paddock.model.subject;

/** A sort of change that the store's feed reports. A feature whose screens need another declares its own. */
public record Topic(String name) {
    /** A subject's record, its runs or its headline figures. */
    public static final Topic STATE = new Topic("state");

    public static final Topic LOG = new Topic("log");
    public static final Topic HISTORY = new Topic("history");
    public static final Topic STRESS_ROUNDS = new Topic("stress rounds");
    public static final Topic RATINGS = new Topic("ratings");
    public static final Topic EVALUATORS = new Topic("evaluators");
    public static final Topic POLICIES = new Topic("policies");
    public static final Topic TARGETS = new Topic("targets");
    public static final Topic ENGINES = new Topic("engines");
}
