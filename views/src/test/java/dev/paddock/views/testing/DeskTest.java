package dev.paddock.views.testing;

import dev.paddock.services.testing.Bench;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh {@link Desk}. */
public abstract class DeskTest {
    @TempDir
    protected Path folder;

    protected Desk desk;
    protected Bench bench;

    @BeforeEach
    final void openDesk() {
        desk = new Desk(folder);
        bench = desk.bench;
    }

    @AfterEach
    final void closeDesk() {
        desk.close();
    }
}
