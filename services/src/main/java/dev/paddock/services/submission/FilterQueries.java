package dev.paddock.services.submission;

import static dev.paddock.services.submission.SubmissionSearch.QUANTIZATION;
import static java.util.stream.Collectors.joining;

import dev.paddock.model.submission.Facet;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.services.db.Columns;
import dev.paddock.services.db.Transaction;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** The SQL of a {@link SubmissionQuery}'s filter and order, over the table {@code submissions}. */
record FilterQueries(Transaction tx) {
    private static final int MAX_FACET_WORDS = 20;
    private static final int MAX_OFFERED = 30;
    private static final String GPUS =
            "coalesce((SELECT gpus FROM gpu_claims WHERE gpu_claims.deployment = submissions.deployment AND submissions.status IN ('pending', 'deployed')), 0)";

    /**
     * Leaves the query's status to the caller.
     *
     * @param developer null for everyone's
     */
    Query matching(
            String select, SubmissionQuery query, @Nullable String developer, String rest, Object... valuesOfRest) {
        var conditions = new StringBuilder();
        var values = new ArrayList<String>();
        BiConsumer<String, @Nullable String> require = (condition, value) -> {
            if (value != null) {
                conditions.append(" AND ").append(condition);
                values.add(value);
            }
        };
        List<String> words = List.of(query.text().split("\\s+", -1));
        Columns.wordPatterns(words.stream()
                        .filter(word -> Facet.parse(word).isEmpty())
                        .collect(joining(" ")))
                .forEach(pattern -> require.accept("search_text LIKE ? ESCAPE '!'", pattern));
        // A facet with no value is still being typed.
        words.stream()
                .flatMap(word -> Facet.parse(word).stream())
                .filter(facet -> !facet.getValue().isEmpty())
                .limit(MAX_FACET_WORDS)
                .forEach(facet -> require.accept(condition(facet.getKey()), facet.getValue()));
        require.accept("target = ?", query.target());
        require.accept("developer = ?", developer);
        return tx.sql()
                .select(
                        select + " FROM submissions WHERE TRUE" + conditions + rest,
                        Stream.concat(values.stream(), Stream.of(valuesOfRest)).toArray());
    }

    /** The values that are worth offering for each facet. */
    Map<Facet, List<String>> facets() {
        var facets = new EnumMap<Facet, List<String>>(Facet.class);
        facets.put(Facet.TARGET, offered("SELECT DISTINCT target FROM submissions"));
        facets.put(Facet.TAG, offered("SELECT DISTINCT tag FROM tags"));
        facets.put(Facet.GPUS, offered("SELECT DISTINCT gpus FROM gpu_claims"));
        facets.put(Facet.QUANTIZATION, Spec.QUANTIZATIONS);
        facets.put(Facet.ENDPOINT, offered("SELECT DISTINCT endpoint FROM endpoint_members"));
        return facets;
    }

    static String orderBy(SubmissionQuery query) {
        String direction = query.descending() ? " DESC" : " ASC";
        String missingLast = direction + " NULLS LAST";
        String order = switch (query.sort()) {
            case STATUS -> "status" + direction;
            case ID -> "stem" + direction + ", version" + direction;
            case TARGET -> "target" + direction;
            case ENDPOINT ->
                "(SELECT min(endpoint) FROM endpoint_members WHERE submission = submissions.id)" + missingLast;
            case TAG -> "(SELECT min(tag) FROM tags WHERE submission = submissions.id)" + missingLast;
            case DEVELOPER -> "lower(developer)" + missingLast;
            case SIZE -> "num_parameters" + missingLast;
            case QUANTIZATION -> QUANTIZATION + missingLast;
            case GPUS -> "nullif(" + GPUS + ", 0)" + missingLast;
            case P50 -> "p50_s" + missingLast;
            case ELO ->
                "CASE WHEN id IN (SELECT name FROM ratings WHERE pool IN ('people', 'reported')) THEN (SELECT elo FROM ratings WHERE pool IN ('people', 'reported') AND name = submissions.id ORDER BY pool LIMIT 1) END"
                        + missingLast;
            case CREATED -> "created_at" + direction + ", version" + direction;
        };
        return " ORDER BY " + order + ", created_at DESC, id";
    }

    private static String condition(Facet facet) {
        return switch (facet) {
            case TARGET -> "lower(target) = ?";
            case TAG -> "id IN (SELECT submission FROM tags WHERE tag = ?)";
            case GPUS -> "CAST(" + GPUS + " AS TEXT) = ?";
            case QUANTIZATION -> QUANTIZATION + " = ?";
            case ENDPOINT -> "id IN (SELECT submission FROM endpoint_members WHERE endpoint = ?)";
        };
    }

    private List<String> offered(String select) {
        return tx.sql()
                .select(select + " ORDER BY 1 LIMIT " + MAX_OFFERED)
                .mapTo(String.class)
                .list();
    }
}
