package dev.paddock.styles;

import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The icons, by what they stand for. */
public enum Icon {
    ACTIVITY(Feather.LIST),
    ALERT(Feather.BELL),
    ADD(Feather.PLUS),
    ARENA(Feather.COLUMNS),
    BLOCKED(Feather.ALERT_OCTAGON),
    CANCELLED(Feather.SLASH),
    CHART(Feather.BAR_CHART_2),
    CHAT(Feather.MESSAGE_SQUARE),
    CLOSE(Feather.X),
    CLUSTER(Feather.SERVER),
    COMPARE(Feather.GIT_PULL_REQUEST),
    COMPUTER(Feather.MONITOR),
    COPY(Feather.COPY),
    DELETE(Feather.TRASH_2),
    DONE(Feather.CHECK_CIRCLE),
    DOWN(Feather.ARROW_DOWN),
    ENDPOINT(Feather.SHARE_2),
    EXPAND(Feather.MAXIMIZE_2),
    EXPORT(Feather.DOWNLOAD),
    FAILED(Feather.X_CIRCLE),
    FILTER(Feather.FILTER),
    FOLDER(Feather.FOLDER),

    IMPORT(Feather.UPLOAD),
    INFO(Feather.INFO),
    JUDGE(Feather.CPU),
    LEADERBOARD(Feather.AWARD),
    LOAD(Feather.ZAP),
    LOCKED(Feather.LOCK),
    MODEL(Feather.BOX),
    NEXT(Feather.CHEVRON_RIGHT),
    NOTE(Feather.EDIT_3),
    OFFLINE(Feather.CLOUD_OFF),
    OVERVIEW(Feather.HOME),
    PAUSED(Feather.PAUSE_CIRCLE),
    PERSON(Feather.USER),
    PICTURE(Feather.IMAGE),
    PIN(Feather.ANCHOR),
    PREVIOUS(Feather.CHEVRON_LEFT),
    PROTECTED(Feather.SHIELD),
    QUEUED(Feather.CIRCLE),
    REMOVED(Feather.ARCHIVE),
    RESUBMIT(Feather.REPEAT),
    RETRY(Feather.ROTATE_CW),
    RUNNING(Feather.LOADER),
    SCALE(Feather.LAYERS),
    SEARCH(Feather.SEARCH),
    SEND(Feather.SEND),
    SERVING(Feather.TRENDING_UP),
    SETTINGS(Feather.SETTINGS),
    SILENCED(Feather.BELL_OFF),
    START(Feather.PLAY),
    TEST(Feather.ACTIVITY),
    THEME(Feather.MOON),
    UNDO(Feather.ROTATE_CCW),
    UNKNOWN(Feather.HELP_CIRCLE),

    UP(Feather.ARROW_UP),
    WAITING(Feather.CLOCK),
    WARNING(Feather.ALERT_TRIANGLE),
    WATCH(Feather.EYE);

    private final Feather glyph;

    Icon(Feather glyph) {
        this.glyph = glyph;
    }

    public Node create() {
        return new FontIcon(glyph);
    }
}
