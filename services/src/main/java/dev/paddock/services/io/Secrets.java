package dev.paddock.services.io;

import dev.paddock.model.evaluation.Role;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.Problem;
import dev.paddock.model.targets.Check;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The credentials in the environment, and their removal from any text that is kept or shown. */
public final class Secrets {
    public static final String HUB_TOKEN = "HF_TOKEN";
    public static final String API_KEY = "PADDOCK_API_KEY";
    public static final String DATABASE_PASSWORD = "PADDOCK_DATABASE_PASSWORD";
    public static final String WEBHOOK = "PADDOCK_WEBHOOK_URL";
    public static final String PROMETHEUS_TOKEN = "PADDOCK_PROMETHEUS_TOKEN";

    /** How the tokens of Paddock's own API begin. */
    public static final String OWN_TOKEN = "pdk_";

    public static final List<String> VARIABLES = Stream.concat(
                    Stream.of(HUB_TOKEN, API_KEY, DATABASE_PASSWORD, WEBHOOK, PROMETHEUS_TOKEN),
                    Stream.of(Role.values()).map(Secrets::keyOf))
            .toList();

    /** These two hold the key that a model server asks of every caller. */
    public static final String VLLM_KEY = "VLLM_API_KEY";

    public static final String LLAMA_KEY = "LLAMA_API_KEY";

    private static final String MASK = "[secret]";
    private static final Pattern HUB_SHAPED = Pattern.compile("\\b(?:hf_|" + OWN_TOKEN + ")[A-Za-z0-9]{30,}");
    private static final Pattern RECOGNISABLE =
            Pattern.compile(HUB_SHAPED.pattern() + "|(?<=://)[^/\\s@\"]{1,500}(?=@)");
    private static final Pattern ISSUED = Pattern.compile(
            "(?<=Bearer )[\\w.~+/=-]{16,}|\\b(?:AKIA|ASIA)[A-Z0-9]{16}\\b|\\beyJ[\\w-]{10,}\\.[\\w-]{10,}\\.[\\w-]{10,}");
    /** A key's name, perhaps in quotes that JSON has escaped, and then its value, quoted or bare. */
    private static final Pattern NAMED = Pattern.compile(
            "(?i)((?:password|passwd|secret|token|signature|(?:api|access|secret)[_-]?key)"
                    + "(?:(?:\\\\?[\"'])?\\h{0,40}[=:]\\h{0,40}\\\\?[\"'](?=[^\\s,:}\\]]))"
                    + ")[^\"'\\\\\\n]{1,500}"
                    + "|((?:password|passwd|secret|token|signature|(?:api|access|secret)[_-]?key)\\h{0,40}[=:]\\h{0,40}"
                    + "|--[\\w-]{0,30}(?:key|token|password) |Authorization: \\w{1,20} |\\bsk-(?=[\\w-]{20}))[^\\s\"',&\\\\]{4,}");

    private static final int SHORTEST = 4;
    private static final int UNMISTAKABLE = 16;

    private final Map<String, String> values = new HashMap<>();
    private final Set<String> hidden = ConcurrentHashMap.newKeySet();

    public Secrets(Map<String, String> environment) {
        Stream.of(VLLM_KEY, LLAMA_KEY)
                .forEach(variable -> hide(environment.getOrDefault(variable, "").strip()));
        for (String variable : VARIABLES) {
            String value = environment.getOrDefault(variable, "").strip();
            if (!value.isEmpty()) {
                values.put(variable, value);
                // A password such as "paddock" would otherwise be masked in every name that holds it.
                if (!variable.equals(DATABASE_PASSWORD) || value.length() >= UNMISTAKABLE) {
                    hide(value);
                }
            }
        }
    }

    /** Each evaluator has a variable of its own, so that one provider is never sent another's key. */
    public static String keyOf(Role role) {
        return "PADDOCK_" + role.name() + "_KEY";
    }

    /** Adds a credential that was found elsewhere, such as in a cluster's Secret. */
    public void hide(String value) {
        if (value.length() >= SHORTEST) {
            hidden.add(value);
        }
    }

    public Optional<String> value(String variable) {
        return Optional.ofNullable(values.get(variable));
    }

    /** The {@code Authorization} header for the token in {@code variable}, if it is set. */
    public Optional<String> bearer(String variable) {
        return value(variable).map(token -> bearer(variable, token));
    }

    /** @param origin where the token came from, for the error */
    public static String bearer(String origin, String token) {
        if (!token.matches("[!-~]+")) {
            throw new BadInputException(origin + " holds a space or a character that no token has. Set it again.");
        }
        return "Bearer " + token;
    }

    /** Whether the text surely holds a token. A short key such as "test" proves nothing. */
    public boolean appearIn(String text) {
        return HUB_SHAPED.matcher(text).find()
                || hidden.stream().anyMatch(value -> value.length() >= UNMISTAKABLE && text.contains(value));
    }

    public String redact(String text) {
        String redacted = text;
        for (String value : hidden) {
            redacted = redacted.replace(value, MASK);
        }
        // Looking for the fixed parts first keeps a busy log from costing two pattern searches a line.
        if (redacted.contains("hf_")
                || redacted.contains(OWN_TOKEN)
                || (redacted.contains("://") && redacted.contains("@"))) {
            redacted = RECOGNISABLE.matcher(redacted).replaceAll(MASK);
        }
        boolean issued = redacted.contains("Bearer ")
                || redacted.contains("AKIA")
                || redacted.contains("ASIA")
                || redacted.contains("eyJ");
        return issued ? ISSUED.matcher(redacted).replaceAll(MASK) : redacted;
    }

    /** For what leaves this computer: also masks whatever follows a word such as "password", at the risk of masking too much. */
    public String scrub(String text) {
        return NAMED.matcher(redact(text)).replaceAll("$1$2" + MASK);
    }

    public Problem redact(Problem problem) {
        return new Problem(
                redact(problem.cause()),
                redact(problem.nextStep()),
                problem.lastOutput().stream().map(this::redact).toList());
    }

    public Check redact(Check check) {
        return new Check(check.name(), check.result(), redact(check.detail()), check.fix());
    }
}
