package dev.paddock.model.sweep;

import dev.paddock.model.fields.Fields;
import dev.paddock.model.problem.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** One field and the values that a sweep gives it, as they were typed. */
public record Variation(String field, List<String> values) {
    /** Reads {@code FIELD=V1,V2}. A comma inside brackets or quotes belongs to its value. */
    public static Variation parse(String text) {
        int equals = text.indexOf('=');
        if (equals < 1) {
            throw new BadInputException(Fields.quote(text)
                    + " varies nothing. Write a field and its values, such as temperature=0.7,0.9,1.1.");
        }
        var values = new ArrayList<String>();
        int depth = 0;
        char quote = 0;
        int start = equals + 1;
        for (int i = start; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else if (c == '[' || c == '{') {
                depth++;
            } else if (c == ']' || c == '}') {
                depth--;
            } else if (c == ',' && depth == 0) {
                values.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        values.add(text.substring(start).strip());
        if (quote != 0 || depth != 0) {
            throw new BadInputException(Fields.quote(text) + " has a quote or a bracket that is not closed.");
        }
        return new Variation(text.substring(0, equals).strip(), values);
    }
}
