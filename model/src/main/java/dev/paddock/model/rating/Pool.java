package dev.paddock.model.rating;

import dev.paddock.model.text.Units;
import java.util.List;
import java.util.stream.Stream;

/** The battles that one set of ratings is made from. Each pool has a fit and a scale of its own. */
public enum Pool {
    PEOPLE("People's votes"),
    FILES("Imported votes"),
    ARENA("Arena votes"),
    API("API votes"),
    JUDGE("Model-judged"),
    MIXED("People and judge"),
    /** No battles and no fit, but the figures that imported pages give. */
    REPORTED("Reported by pages");

    private final String title;

    Pool(String title) {
        this.title = title;
    }

    /** Of those that Paddock fits. */
    public static List<String> words() {
        return Stream.of(values())
                .filter(pool -> pool != REPORTED)
                .map(Units::word)
                .toList();
    }

    public String title() {
        return title;
    }

    public List<BattleSource> sources() {
        return switch (this) {
            case PEOPLE -> List.of(BattleSource.FILE, BattleSource.ARENA, BattleSource.API);
            case API -> List.of(BattleSource.API);
            case FILES -> List.of(BattleSource.FILE);
            case ARENA -> List.of(BattleSource.ARENA);
            case JUDGE -> List.of(BattleSource.JUDGE);
            case REPORTED -> List.of();
            case MIXED -> List.of(BattleSource.values());
        };
    }
}
