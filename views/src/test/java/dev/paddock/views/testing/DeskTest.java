package dev.paddock.views.testing;

import dev.paddock.services.testing.BenchTest;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a fresh {@link Desk} on its bench. */
public abstract class DeskTest extends BenchTest {
    protected Desk desk;

    @BeforeEach
    protected final void openDesk() {
        desk = new Desk(bench);
    }
}
