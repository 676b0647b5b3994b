package dev.paddock.views.rating;

import dev.paddock.model.chart.Chart;
import dev.paddock.model.rating.Matchup;
import dev.paddock.model.rating.Pin;
import dev.paddock.model.rating.Rating;
import dev.paddock.model.rating.RatingPoint;
import dev.paddock.model.rating.leaderboard.Leaderboard;
import dev.paddock.model.rating.leaderboard.Standing;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.SubmissionState;
import dev.paddock.model.text.Units;
import dev.paddock.services.rating.Leaderboards;
import dev.paddock.views.context.Live;
import dev.paddock.views.context.Messages;
import dev.paddock.views.context.ViewContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The selected model: its rating over time, how it fared against each opponent, and pinning it. */
final class StandingViewModel {
    /** @param expected the win rate that the two ratings predict; null until both are known */
    record Opponent(Matchup matchup, @Nullable Double expected) {}

    private record Shown(List<RatingPoint> history, List<Opponent> opponents) {}

    private static final Shown NOTHING = new Shown(List.of(), List.of());

    private final ViewContext context;
    private final Leaderboards leaderboards;
    private final LeaderboardViewModel leaderboard;
    private final ObservableValue<@Nullable Rating> rating;
    private final ObjectProperty<Shown> shown = new SimpleObjectProperty<>(NOTHING);
    private final Live<Shown> live;

    StandingViewModel(ViewContext context, Leaderboards leaderboards, LeaderboardViewModel leaderboard) {
        this.leaderboards = leaderboards;
        this.context = context;
        this.leaderboard = leaderboard;
        rating = leaderboard.selected().map(row -> row.standing().rating());
        live = new Live<>(context.tasks(), shown::set);
        rating.subscribe((before, now) -> {
            if (before == null || now == null || !before.name().equals(now.name())) {
                shown.set(NOTHING);
            }
            Leaderboard board = leaderboard.board().get();
            live.show(
                    now == null || now.caveat() == Rating.Caveat.REPORTED || board == null
                            ? null
                            : () -> read(board, now));
        });
    }

    ObservableValue<String> name() {
        return rating.map(Rating::name).orElse("");
    }

    ObservableValue<String> summary() {
        return rating.map(now -> now.caveat() == Rating.Caveat.REPORTED
                        ? now.describe() + " · " + Units.number(now.wins()) + " won of " + Units.number(now.battles())
                        : now.describe() + " · " + Units.number(now.wins()) + " won, " + Units.number(now.ties())
                                + " tied, " + Units.number(now.battles() - now.wins() - now.ties()) + " lost"
                                + (now.provisional()
                                        ? " · provisional until " + Units.count(Rating.PROVISIONAL_BELOW, "battle")
                                        : ""))
                .orElse("");
    }

    ObservableValue<String> note() {
        return leaderboard
                .selected()
                .map(row -> row.standing())
                .map(row -> ((row.ineligibleReason() == null ? "" : "Ineligible: " + row.ineligibleReason() + ". ")
                                + row.rating().note())
                        .strip())
                .orElse("");
    }

    /** Null for a name that is no submission. */
    ObservableValue<@Nullable SubmissionId> submission() {
        return leaderboard.selected().map(row -> row.standing().state()).map(SubmissionState::id);
    }

    /** It ends with the rating as it stands now. */
    ObservableValue<List<RatingPoint>> history() {
        return shown.map(Shown::history);
    }

    ObservableValue<List<Opponent>> opponents() {
        return shown.map(Shown::opponents);
    }

    ObservableValue<Boolean> pinned() {
        return leaderboard
                .board()
                .map(Leaderboard::pin)
                .flatMap(pin -> name().map(pin.name()::equals))
                .orElse(false);
    }

    /** False for a reported rating, which has no battles behind it here. */
    ObservableValue<Boolean> fitted() {
        return rating.map(now -> now.caveat() != Rating.Caveat.REPORTED);
    }

    ObservableValue<@Nullable Chart> chart() {
        return history().map(points -> RatingPoint.chart(points, context.zone()));
    }

    Live<?> live() {
        return live;
    }

    void togglePin() {
        String name = name().getValue();
        if (pinned().getValue()) {
            context.perform(leaderboards::unpin, () -> {});
            return;
        }
        context.messages()
                .ask(new Messages.Question(
                        "Pin " + name + " at " + Math.round(Pin.CENTRE) + "?",
                        List.of(
                                "Shifts every rating of its group, in every pool, by the same amount",
                                "Measures their intervals from this model",
                                "Changes which models lie below a policy's rating floor"),
                        "Pin",
                        "Go back",
                        () -> context.perform(() -> leaderboards.pin(new Pin(name, Pin.CENTRE)), () -> {})));
    }

    private Shown read(Leaderboard board, Rating own) {
        Leaderboards.Past past = leaderboards.past(board.pool(), own.name());
        Map<String, Rating> ratings = board.standings().stream()
                .map(Standing::rating)
                .collect(Collectors.toMap(Rating::name, other -> other));
        return new Shown(
                Stream.concat(
                                past.history().stream(),
                                Stream.of(new RatingPoint(
                                        context.clock().instant(), own.elo(), own.margin(), own.battles())))
                        .toList(),
                past.matchups().stream()
                        .map(matchup -> new Opponent(
                                matchup,
                                Optional.ofNullable(ratings.get(matchup.opponent()))
                                        .map(own::chanceAgainst)
                                        .orElse(null)))
                        .toList());
    }
}
