package dev.paddock.services.db;

import static java.util.Objects.requireNonNull;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jdbi.v3.core.statement.ParsedSql;
import org.jdbi.v3.core.statement.SqlParser;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.TemplateEngine;

/**
 * Finds the {@code <lists>}, {@code :names} and {@code ?} in Paddock's own statements, which have no comments. Jdbi's
 * lexers do the same for any SQL, and are among the slowest things that a start would do.
 */
final class SqlText implements TemplateEngine, SqlParser {
    private static final Pattern LIST = Pattern.compile("'[^']*'|<(\\w+)>");
    private static final Pattern PARAMETER = Pattern.compile("'[^']*'|::|:(\\w+)|\\?");

    @Override
    public String render(String template, StatementContext context) {
        return LIST.matcher(template)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null
                                ? found.group()
                                : requireNonNull(context.getAttribute(found.group(1)), found.group())
                                        .toString()));
    }

    @Override
    public ParsedSql parse(String sql, StatementContext context) {
        ParsedSql.Builder parsed = ParsedSql.builder();
        int copied = 0;
        for (Matcher found = PARAMETER.matcher(sql); found.find(); ) {
            if (found.group(1) != null) {
                parsed.append(sql.substring(copied, found.start())).appendNamedParameter(found.group(1));
                copied = found.end();
            } else if (found.group().equals("?")) {
                parsed.append(sql.substring(copied, found.start())).appendPositionalParameter();
                copied = found.end();
            }
        }
        return parsed.append(sql.substring(copied)).build();
    }

    @Override
    public String nameParameter(String name, StatementContext context) {
        return ":" + name;
    }
}
