package dev.paddock.services.testing;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh {@link Bench}. */
public abstract class BenchTest {
    @TempDir
    protected Path folder;

    protected Bench bench;
    protected FakeTarget target;

    @BeforeEach
    protected final void openBench() {
        bench = new Bench(folder);
        target = bench.target;
    }

    @AfterEach
    protected final void closeBench() {
        bench.close();
    }
}
