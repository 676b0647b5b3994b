package dev.paddock.views.rating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.paddock.model.rating.Pool;
import dev.paddock.model.rating.RatingPoint;
import dev.paddock.views.testing.ViewModelTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LeaderboardViewModelTest extends ViewModelTest {
    private final SimpleBooleanProperty showing = new SimpleBooleanProperty(true);
    private LeaderboardViewModel board;

    @BeforeEach
    void open() {
        board = new LeaderboardViewModel(window.context, fixture.services.leaderboards(), showing);
    }

    private List<String> names() {
        window.settle();
        return board.rows().getValue().stream()
                .map(row -> row.name() + "+".repeat(row.others()))
                .toList();
    }

    @Test
    void filtersGroupsSortsAndExportsWhatIsShown() throws IOException {
        fixture.startEngine();
        fixture.deploy();
        fixture.deploy();
        fixture.submit(Map.of("generation_params", Map.of("max_output_tokens", 80)));
        fixture.importCounts("tiny_v1,tiny_v2,400,600", "tiny_v1,other,70,30", "tiny_v3,tiny_v2,9,1");
        assertThat(names()).containsExactly("tiny_v3", "tiny_v2", "tiny_v1", "other");
        assertThat(board.rows().getValue().subList(0, 2))
                .map(row -> row.rank() + " " + row.note())
                .containsExactly("– ineligible", "1 ");
        board.ineligible().set(false);
        assertThat(names()).containsExactly("tiny_v2", "tiny_v1", "other");
        board.grouped().set(true);
        board.ineligible().set(true);
        assertThat(names()).containsExactly("tiny_v3++", "other");

        board.expand(board.rows().getValue().getFirst());
        assertThat(names()).containsExactly("tiny_v3", "tiny_v2", "tiny_v1");
        board.provisional().set(false);
        board.sortBy(Comparator.comparing(row -> row.rating().name()));
        window.picked = folder.resolve("board.csv");
        board.export();
        window.settle();

        assertThat(Files.readAllLines(window.picked))
                .extracting(line -> line.split(",", -1)[0])
                .containsExactly("submission_id", "tiny_v1", "tiny_v2");
    }

    @Test
    void catchesUpWhenItIsShownAgain() {
        assertThat(names()).isEmpty();
        showing.set(false);
        fixture.importCounts("a,b,2,1");
        assertThat(names()).isEmpty();

        showing.set(true);

        assertThat(names()).containsExactly("a", "b");
    }

    @Test
    void theSelectedModelShowsItsPastAndCanBePinned() {
        var standing = new StandingViewModel(window.context, fixture.services.leaderboards(), board);
        fixture.importCounts("a,b,30,10");
        window.settle();
        board.select(board.rows().getValue().getLast());
        fixture.importCounts("a,b,30,10", "c,b,1,1");
        window.settle();
        assertThat(standing.history().getValue())
                .extracting(RatingPoint::battles)
                .containsExactly(40L, 82L, 82L);
        assertThat(standing.opponents().getValue().getFirst().expected()).isCloseTo(0.25, within(1e-6));

        standing.togglePin();
        window.context.messages().answer(true);
        window.settle();

        assertThat(standing.summary().getValue()).startsWith("1114 ± 0 · 21 won");
        assertThat(standing.pinned().getValue()).isTrue();
    }

    @Test
    void aRefusedImportStaysOnScreenAndAGoodOneCanBeUndone() throws IOException {
        var imports = new ImportsViewModel(window.context, fixture.services.imports(), showing, board.pool()::set);
        window.picked = Files.writeString(folder.resolve("votes.csv"), "left,right,winner\na,b,maybe");
        imports.importFiles(true);
        window.settle();
        assertThat(imports.error().get()).contains("Nothing was imported", "line 2");

        Files.writeString(window.picked, "left,right,winner\na,b,right");
        imports.importFiles(true);
        assertThat(names()).containsExactly("b", "a");
        assertThat(board.pool().get()).isEqualTo(Pool.JUDGE);

        imports.undo(imports.files().get().getFirst());
        window.context.messages().answer(true);
        assertThat(names()).isEmpty();
    }
}
