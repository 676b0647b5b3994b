package dev.paddock.services.source;

import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The token that {@code hf auth login} saved, found by huggingface_hub's own rules. */
public final class SavedToken {
    private SavedToken() {}

    /** The environment, with that token as HF_TOKEN unless it has one or says not to. */
    public static Map<String, String> addTo(Map<String, String> environment) {
        Function<String, Optional<String>> variable =
                name -> Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
        if (variable.apply(Secrets.HUB_TOKEN).isPresent()
                || variable.apply("HF_HUB_DISABLE_IMPLICIT_TOKEN")
                        .filter(flag -> flag.matches("(?i)1|on|yes|true"))
                        .isPresent()) {
            return environment;
        }
        var withToken = new HashMap<>(environment);
        variable.apply("HF_TOKEN_PATH")
                .or(() -> variable.apply("HF_HOME").map(home -> home + "/token"))
                .or(() -> variable.apply("XDG_CACHE_HOME").map(cache -> cache + "/huggingface/token"))
                .or(() -> variable.apply("HOME").map(home -> home + "/.cache/huggingface/token"))
                .flatMap(SavedToken::read)
                .ifPresent(token -> withToken.put(Secrets.HUB_TOKEN, token));
        return withToken;
    }

    private static Optional<String> read(String file) {
        try {
            return Optional.of(
                    Files.readString(Path.of(SafeFiles.expandHome(file))).strip());
        } catch (IOException e) {
            // Nobody has signed in, and the Hub's refusal says how.
            return Optional.empty();
        }
    }
}
