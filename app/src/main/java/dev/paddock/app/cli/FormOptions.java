package dev.paddock.app.cli;

import dev.paddock.model.fields.FormField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** An option for each field of a form, such as {@code --top-k} for {@code top_k}. */
public final class FormOptions {
    private FormOptions() {}

    public static CommandLine add(CommandLine line, List<FormField> fields) {
        for (FormField field : fields) {
            if (field.isFlag()) {
                line.getCommandSpec()
                        .addOption(CommandLine.Model.OptionSpec.builder(option(field))
                                .type(Boolean.class)
                                .arity("0")
                                .description(field.help())
                                .build());
                continue;
            }
            line.getCommandSpec()
                    .addOption(CommandLine.Model.OptionSpec.builder(option(field))
                            .type(String.class)
                            .paramLabel(field.choices().isEmpty() ? "VALUE" : String.join("|", field.choices()))
                            .description(field.help()
                                    + (field.required()
                                            ? " Required."
                                            : field.fallback().isEmpty() ? "" : " Default: " + field.fallback() + ".")
                                    + (field.modes().isEmpty()
                                            ? ""
                                            : " With " + String.join(", ", field.modes()) + "."))
                            .build());
        }
        return line;
    }

    /** The values that were given, by key. */
    public static Map<String, String> given(CommandLine.Model.CommandSpec command, List<FormField> fields) {
        var values = new HashMap<String, String>();
        for (FormField field : fields) {
            Object value = command.findOption(option(field)).getValue();
            if (value != null) {
                values.put(field.key(), value.toString());
            }
        }
        return values;
    }

    private static String option(FormField field) {
        return "--" + field.key().replace('_', '-');
    }
}
