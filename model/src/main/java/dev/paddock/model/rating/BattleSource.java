package dev.paddock.model.rating;

/** Who decided a battle. */
public enum BattleSource {
    /** People's votes, imported from a file. */
    FILE("imported"),
    /** People's votes in the Arena. */
    ARENA("Arena"),
    /** People's votes, sent to the HTTP API. */
    API("through the API"),
    /** A judge model's verdicts, given here or imported. */
    JUDGE("model-judged");

    private final String title;

    BattleSource(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
