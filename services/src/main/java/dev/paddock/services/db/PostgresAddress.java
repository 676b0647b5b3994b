package dev.paddock.services.db;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.Secrets;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.postgresql.ds.PGSimpleDataSource;

/** A {@code postgresql://USER@HOST:PORT/DATABASE?OPTIONS} address. It holds no password, and so may be shown. */
public record PostgresAddress(URI uri) {
    private static final String SHAPE = "postgresql://USER@HOST:PORT/DATABASE";

    /** @throws BadInputException without quoting the text, which may hold a password */
    public static PostgresAddress parse(String text) {
        URI uri;
        try {
            uri = new URI(text.strip());
        } catch (URISyntaxException e) {
            throw malformed();
        }
        if (!Set.of("postgresql", "postgres").contains(String.valueOf(uri.getScheme()))
                || uri.getHost() == null
                || !uri.getPath().matches("/[^/]+")) {
            throw malformed();
        }
        if (String.valueOf(uri.getUserInfo()).contains(":")
                || String.valueOf(uri.getQuery()).toLowerCase(Locale.ROOT).contains("password=")) {
            throw new BadInputException("The database's address holds a password, which must not be kept. Put it in "
                    + Secrets.DATABASE_PASSWORD + " or in ~/.pgpass instead.");
        }
        return new PostgresAddress(uri);
    }

    PGSimpleDataSource source(Secrets secrets) {
        var source = new PGSimpleDataSource();
        try {
            source.setUrl("jdbc:postgresql://" + place() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery()));
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
        Optional.ofNullable(uri.getUserInfo()).ifPresent(source::setUser);
        secrets.value(Secrets.DATABASE_PASSWORD).ifPresent(source::setPassword);
        return source;
    }

    @Override
    public String toString() {
        return "postgresql://" + place();
    }

    private String place() {
        return uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort()) + uri.getRawPath();
    }

    private static BadInputException malformed() {
        return new BadInputException("The database's address must look like " + SHAPE + ".");
    }
}
