package dev.paddock.services.weights;

import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.db.JsonColumn;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps a {@link WeightsPlan}. Its keys are released, and never change. */
record StoredWeightsPlan(
        String source,
        String revision,
        String quantization,
        List<StoredSourceFile> files,
        Map<String, String> options) {
    static final JsonColumn<WeightsPlan> COLUMN =
            new JsonColumn<>("plan", StoredWeightsPlan.class, StoredWeightsPlan::of, StoredWeightsPlan::value);

    static StoredWeightsPlan of(WeightsPlan value) {
        return new StoredWeightsPlan(
                value.source(),
                value.revision(),
                value.quantization(),
                value.files().stream().map(StoredSourceFile::of).toList(),
                value.options());
    }

    WeightsPlan value() {
        return new WeightsPlan(
                source,
                revision,
                quantization,
                files.stream().map(StoredSourceFile::value).toList(),
                options);
    }

    record StoredSourceFile(
            String path, long size, @Nullable String checksum) {
        static StoredSourceFile of(SourceFile value) {
            return new StoredSourceFile(value.path(), value.size(), value.checksum());
        }

        SourceFile value() {
            return new SourceFile(path, size, checksum);
        }
    }
}
