package dev.paddock.model.rating;

/** How one battle ended. */
public enum Winner {
    LEFT,
    RIGHT,
    TIE,
    /** Rated as a tie. */
    BOTH_BAD;

    /** The same result, with the sides exchanged. */
    public Winner swapped() {
        return this == LEFT ? RIGHT : this == RIGHT ? LEFT : this;
    }
}
