package dev.paddock.views.activity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.team.Duty;
import dev.paddock.services.process.ProcessId;
import dev.paddock.views.testing.DeskTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class ActivityViewModelTest extends DeskTest {
    @Test
    void followsTheStorePagesAndExportsAllThatMatch() throws IOException {
        var model = new ActivityViewModel(desk.context, new SimpleBooleanProperty(true));
        bench.store.update(tx -> IntStream.rangeClosed(0, ActivityViewModel.PAGE)
                .forEach(i -> tx.activity().add("kim", "note", null, "n" + i)));
        bench.submit();
        desk.settle();
        assertThat(model.summary().getValue()).isEqualTo("The newest 500 entries");
        model.showOlder();
        desk.settle();
        assertThat(model.summary().getValue()).isEqualTo("502 entries");

        model.text.set("kim");
        desk.picked = folder.resolve("activity.csv");
        model.export();
        desk.settle();
        assertThat(model.entries().getValue()).hasSize(500);
        assertThat(Files.readAllLines(desk.picked)).hasSize(1 + 501);
    }

    @Test
    void anEngineThatFallsSilentIsSeenTo() {
        var model = new EnginesViewModel(desk.context);
        bench.store.update(tx -> tx.engines()
                .announce(
                        "pod", new ProcessId("pod", 1, "0"), new Duty(Duty.Kind.ENGINE, "paddock", "local@pod", true)));
        desk.settle();
        assertThat(model.summary().getValue()).isEqualTo("1 engine alive");
        desk.advance(Duration.ofMinutes(1));
        assertThat(model.summary().getValue()).isEqualTo("0 engines alive, 1 silent");
    }
}
