package dev.paddock.app.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.app.testing.ShellTest;
import dev.paddock.services.io.Json;
import dev.paddock.services.testing.Leftovers;
import dev.paddock.services.testing.TestPostgres;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a release stored opens whole, and its commands still print every field and column that they did. */
class ReleasedWorkspaceTest extends ShellTest {
    static List<Release> releases() {
        return Release.all();
    }

    @ParameterizedTest
    @MethodSource("releases")
    void itsSqliteWorkspaceReadsAsItDid(Release release) throws IOException {
        release.copyWorkspaceTo(shell.workspace);

        assertSameOutput(release.file("sqlite-output.json"));
    }

    @ParameterizedTest
    @MethodSource("releases")
    @EnabledIfEnvironmentVariable(named = TestPostgres.ADDRESS, matches = ".+")
    void itsPostgresDatabaseReadsAsItDid(Release release) throws Exception {
        String address = TestPostgres.freshDatabase(System.getenv(TestPostgres.ADDRESS));
        try (Handle sql = TestPostgres.jdbi(address).open();
                var statement = sql.getConnection().createStatement()) {
            statement.execute(Files.readString(release.file("postgres.sql")));
        }
        shell.settings("database: " + address);
        Files.copy(release.file("computer"), shell.workspace.resolve("computer"));

        assertSameOutput(release.file("postgres-output.json"));
    }

    @Test
    void itsOpenRunFinishesAndItsWeightsServeAgain() throws IOException {
        Release.SCHEMA_5.copyWorkspaceTo(shell.workspace);
        // Its evaluators' addresses were those of servers that are long gone.
        Stream.of("reward", "safety", "battles").forEach(role -> shell.ok("evaluator", "remove", role));

        shell.ok("retry", "acme-tiny_v5", "--wait");
        assertThat(shell.ok("reactivate", "acme-tiny_v2", "--wait").err()).contains("Reusing the weights");
        shell.ok("teardown", "acme-tiny_v2", "acme-tiny_v5", "--yes", "--wait");

        assertThat(Leftovers.files(shell.workspace)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("releases")
    void itFilledEveryTable(Release release) throws IOException {
        String dump = Files.readString(release.file("postgres.sql"));
        release.copyWorkspaceTo(shell.workspace);

        Jdbi.create("jdbc:sqlite:" + shell.workspace.resolve("paddock.db"))
                .useHandle(sql -> assertThat(sql.select("SELECT name FROM sqlite_schema WHERE type = 'table'")
                                .mapTo(String.class)
                                .list())
                        .hasSizeGreaterThan(30)
                        .allMatch(table -> sql.select("SELECT count(*) FROM " + table)
                                        .mapTo(int.class)
                                        .one()
                                > 0)
                        .filteredOn(table -> !dump.contains("INSERT INTO public." + table + " "))
                        .as("a copy into PostgreSQL leaves the engines behind")
                        .containsExactly("engines"));
    }

    private void assertSameOutput(Path recorded) throws IOException {
        var differences = new ArrayList<String>();
        Json.MAPPER.readTree(recorded.toFile()).forEachEntry((command, before) -> {
            String now = shell.ok(command.split(" ")).out();
            compare(command, parse(command, before.asText()), parse(command, now), differences);
        });
        assertThat(differences).isEmpty();
    }

    /** JSON, JSON Lines or CSV, each as an array of its records. */
    private static JsonNode parse(String command, String output) {
        try {
            return Json.MAPPER.valueToTree(
                    command.startsWith("export")
                            ? CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(output)).stream()
                                    .map(row -> List.copyOf(row.toMap().entrySet()))
                                    .toList()
                            : Json.MAPPER
                                    .readerFor(JsonNode.class)
                                    .readValues(Json.MAPPER.createParser(output))
                                    .readAll());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A later release may add fields, and columns at the end. */
    private static void compare(String path, JsonNode before, JsonNode now, List<String> differences) {
        if (before.isObject() && now.isObject()) {
            before.forEachEntry((field, value) -> {
                if (!now.has(field) || !variesByRight(path, field, before)) {
                    compare(path + "/" + field, value, now.path(field), differences);
                }
            });
        } else if (before.isArray()
                && now.isArray()
                && (before.size() == now.size() || path.matches("export[^/]*/\\d+"))) {
            IntStream.range(0, before.size())
                    .forEach(i -> compare(path + "/" + i, before.get(i), now.path(i), differences));
        } else if (!before.equals(now)) {
            differences.add(path + " was " + before + " and is " + now);
        }
    }

    /** Where the workspace is, and how long an unfinished stage has taken so far. */
    private static boolean variesByRight(String path, String field, JsonNode record) {
        return (path.startsWith("workspace") && List.of("folder", "database").contains(field))
                || (field.equals("duration_s") && record.path("status").asText().equals("blocked"));
    }
}
