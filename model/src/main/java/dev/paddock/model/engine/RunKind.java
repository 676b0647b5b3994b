package dev.paddock.model.engine;

/**
 * Which pipeline a run goes through. Each feature names its own.
 *
 * @param name one word in lower case, which is stored, and which messages use
 */
public record RunKind(String name, Purpose purpose) {
    /** What the engine needs to know of a run, to schedule it and to deal with its failure. */
    public enum Purpose {
        /** Starts a server. It counts against its target's limit on parallel runs. */
        DEPLOY,
        /** Changes or frees what exists. It never gives up, since what it left behind would cost money and be forgotten. */
        MAINTAIN,
        /** Measures a model that is serving. It may fail, which changes no status. */
        FOLLOW_UP
    }

    public static RunKind followUp(String name) {
        return new RunKind(name, Purpose.FOLLOW_UP);
    }

    public boolean followsUp() {
        return purpose == Purpose.FOLLOW_UP;
    }

    public boolean takesCompute() {
        return purpose == Purpose.DEPLOY;
    }

    @Override
    public String toString() {
        return name;
    }
}
