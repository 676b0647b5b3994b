package dev.paddock.views.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.engine.EngineRole;
import dev.paddock.services.engine.EngineTable;
import dev.paddock.services.history.EventTable;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.views.testing.ViewModelTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class ActivityViewModelTest extends ViewModelTest {
    @Test
    void followsTheStorePagesAndExportsAllThatMatch() throws IOException {
        var model = new ActivityViewModel(window.context, fixture.services.history(), new SimpleBooleanProperty(true));
        fixture.store.update(tx -> IntStream.rangeClosed(0, ActivityViewModel.PAGE)
                .forEach(i -> new EventTable(tx).add("kim", "note", null, "n" + i)));
        fixture.submit();
        window.settle();
        assertThat(model.summary().getValue()).isEqualTo("The newest 500 entries");
        model.showOlder();
        window.settle();
        assertThat(model.summary().getValue()).isEqualTo("502 entries");

        model.text.set("kim");
        window.picked = folder.resolve("activity.csv");
        model.export();
        window.settle();
        assertThat(model.entries().getValue()).hasSize(500);
        assertThat(Files.readAllLines(window.picked)).hasSize(1 + 501);
    }

    @Test
    void anEngineThatFallsSilentIsSeenTo() {
        var model = new EnginesViewModel(window.context, fixture.services.engines());
        fixture.store.update(tx -> new EngineTable(tx)
                .announce(
                        "pod",
                        new ProcessId("pod", 1, "0"),
                        new EngineRole(EngineRole.Mode.ENGINE, "paddock", "local@pod", true)));
        window.settle();
        assertThat(model.summary().getValue()).isEqualTo("1 engine alive");
        window.advance(Duration.ofMinutes(1));
        assertThat(model.summary().getValue()).isEqualTo("0 engines alive, 1 silent");
    }
}
