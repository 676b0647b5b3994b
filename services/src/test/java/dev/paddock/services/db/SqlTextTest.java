package dev.paddock.services.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.services.testing.ServicesTest;
import java.util.List;
import org.jdbi.v3.core.statement.StatementContext;
import org.junit.jupiter.api.Test;

class SqlTextTest extends ServicesTest {
    @Test
    void marksInsideLiteralsAndValuesStayText() {
        String row = fixture.store.read(tx -> tx.sql()
                .createQuery("SELECT 'a:b ''?'' <c> $1' || :name || :name WHERE 2 IN (<numbers>) AND 1<2 AND 3>2")
                .bind("name", " :x?")
                .bindList("numbers", List.of(1, 2))
                .mapTo(String.class)
                .one());
        assertThat(row).isEqualTo("a:b '?' <c> $1 :x? :x?");
    }

    @Test
    void aCastIsNoParameter() {
        assertThat(new SqlText()
                        .parse("SELECT :a::text, '?'", (StatementContext) null)
                        .getParameters()
                        .getParameterNames())
                .containsExactly("a");
    }
}
