package dev.paddock.views.context;

import java.util.Locale;

/** One of the tabs of a screen. */
public interface Page {
    String name();

    /** By default, the constant's name in words. */
    default String title() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
