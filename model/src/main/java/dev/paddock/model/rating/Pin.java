package dev.paddock.model.rating;

/** A model that is held at one rating, and that every interval of its group is measured from. */
public record Pin(String name, double elo) {
    /** Where the platform pins its model, and where a first fit is centred. */
    public static final double CENTRE = 1114;
}
