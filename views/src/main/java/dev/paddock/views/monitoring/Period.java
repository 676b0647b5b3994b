package dev.paddock.views.monitoring;

import dev.paddock.model.monitoring.TimeRange;
import java.time.Duration;
import java.util.List;

/** How far back the charts and the cost report reach. */
enum Period {
    QUARTER("15m"),
    HOUR("1h"),
    SIX_HOURS("6h"),
    DAY("24h"),
    WEEK("7d"),
    MONTH("30d"),
    QUARTER_YEAR("90d"),
    YEAR("365d");

    static final List<Period> OF_CHARTS = List.of(QUARTER, HOUR, SIX_HOURS, DAY, WEEK, MONTH);
    static final List<Period> OF_COST = List.of(DAY, WEEK, MONTH, QUARTER_YEAR, YEAR);

    private final String text;

    Period(String text) {
        this.text = text;
    }

    Duration length() {
        return TimeRange.duration(text);
    }

    @Override
    public String toString() {
        return text;
    }
}
