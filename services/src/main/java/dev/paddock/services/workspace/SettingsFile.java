package dev.paddock.services.workspace;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.fields.Documents;
import dev.paddock.model.fields.Fields;
import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.services.io.DocumentFiles;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.targets.kubernetes.client.Kubeconfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** {@code settings.yaml} as the text of a form's fields. */
public record SettingsFile(Path file) {
    /** Those that are set, by the keys of {@link Settings#FIELDS}. */
    public Map<String, String> values() {
        var values = new HashMap<String, String>();
        Documents.flatten(DocumentFiles.read(file))
                .forEach((key, value) -> values.put(
                        Fields.normalKey(key),
                        value instanceof Boolean flag ? (flag ? "yes" : "no") : value.toString()));
        return values;
    }

    /** @throws InvalidFieldsException with every mistake */
    public static void check(Map<String, String> values) {
        Map<String, Object> document = Map.of();
        for (var field : values.entrySet()) {
            if (!field.getValue().isBlank()) {
                document = Documents.overlay(document, Documents.at(field.getKey(), field.getValue()));
            }
        }
        var _ = Settings.read(document, "The settings");
    }

    /** Whether a file of that setting exists. Only a form asks, since the file may come after the settings. */
    public boolean hasKubeconfig(String listed) {
        return Kubeconfig.of(listed, requireNonNull(file.getParent())).files().stream()
                .anyMatch(Files::isRegularFile);
    }

    /** Writes it anew. The former file stays beside it, since it may have the user's own comments. */
    public void save(Map<String, String> values) {
        check(values);
        if (Files.exists(file)) {
            SafeFiles.writeBytes(Path.of(file + ".old"), out -> Files.copy(file, out));
        }
        SafeFiles.write(file, out -> {
            out.write(
                    "# Paddock's settings for this workspace, read at start. A line behind a \"#\" shows a default.\n\n");
            String section = "";
            for (FormField field : Settings.FIELDS) {
                int dot = field.key().indexOf('.');
                if (dot > 0 && !field.key().substring(0, dot).equals(section)) {
                    section = field.key().substring(0, dot);
                    out.write("\n" + section + ":\n");
                }
                String value = values.getOrDefault(field.key(), "").strip();
                boolean standard = value.isEmpty() || value.equals(field.fallback());
                out.write((dot > 0 ? "  " : "") + (standard ? "# " : "")
                        + field.key().substring(dot + 1) + ": " + (standard ? field.fallback() : Json.write(value))
                        + "  # " + field.help() + "\n");
            }
        });
    }
}
