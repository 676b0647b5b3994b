package dev.paddock.services.source;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.prompt.ChatTemplate;
import dev.paddock.model.text.Sentences;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.SafeFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the model among a source's files and describes it, reading only small files and headers. */
public final class ModelInspector {
    private static final int MAX_JSON_BYTES = 50_000_000;
    private static final int MAX_QUOTE = 200;
    private static final String CONFIG = "config.json";
    private static final String INDEX = "model.safetensors.index.json";
    private static final String SINGLE = "model.safetensors";
    private static final String TOKENIZER_CONFIG = "tokenizer_config.json";

    private static final String TEMPLATE = "chat_template.jinja";
    private static final String ADAPTER = "adapter_config.json";
    private static final Pattern GGUF_PART = Pattern.compile("-\\d{5}-of-\\d{5}\\.gguf$");

    private final ModelSource source;
    private final Map<String, SourceFile> files = new TreeMap<>();

    public ModelInspector(ModelSource source) {
        this.source = source;
        source.files().forEach(file -> files.put(file.path(), file));
    }

    /**
     * @param modelFile the GGUF file the user named, if any
     * @param preferGguf whether GGUF wins where the source holds both formats
     */
    public ModelDescription describe(@Nullable String modelFile, boolean preferGguf) {
        List<String> ggufs = files.keySet().stream()
                .filter(path -> path.endsWith(".gguf") && !path.contains("mmproj"))
                .filter(path -> !GGUF_PART.matcher(path).find() || path.contains("-00001-of-"))
                .toList();
        boolean safetensors = files.containsKey(SINGLE) || files.containsKey(INDEX);
        if (modelFile != null || (!ggufs.isEmpty() && (preferGguf || !safetensors))) {
            return describeGguf(modelFile, ggufs);
        }
        if (safetensors) {
            return describeSafetensors();
        }
        if (files.containsKey(ADAPTER)) {
            throw StageException.failed(
                    source.name() + " is a LoRA adapter of "
                            + Sentences.of(
                                    json(ADAPTER)
                                            .path("base_model_name_or_path")
                                            .asText("another model"),
                                    MAX_QUOTE)
                            + " It is not a whole model.",
                    "Merge it into that model first, as PEFT's merge_and_unload does, and submit the result.");
        }
        if (files.keySet().stream().anyMatch(path -> path.matches("(?s).*\\.(bin|pt|pth|ckpt)"))) {
            throw StageException.failed(
                    source.name() + " has only pickle weights, which can run code when they are loaded.",
                    "Convert them to safetensors and submit again.");
        }
        throw StageException.failed(
                source.name() + " holds no model: there is no model.safetensors, index of shards or .gguf file.",
                "Check the repository or folder and submit again.");
    }

    /** The source's top-level files that are not part of the model, other than hidden ones. */
    public List<String> leftOut(ModelDescription model) {
        Set<String> taken = model.files().stream().map(SourceFile::path).collect(Collectors.toSet());
        return files.keySet().stream()
                .filter(path -> !taken.contains(path) && !path.startsWith(".") && !path.contains("/"))
                .toList();
    }

    /** Counts from the tensors' shapes, because the Hub's own figure is unreliable. Also finds a file cut short. */
    public long parameters(ModelDescription model) {
        long count = 0;
        for (SourceFile file : model.files()) {
            if (file.path().endsWith(".safetensors")) {
                count += read(file, in -> SafetensorsHeader.parameters(in, file.size()));
            } else if (file.path().endsWith(".gguf")) {
                count += read(file, GgufHeader::read).parameters();
            }
        }
        return count;
    }

    private ModelDescription describeGguf(@Nullable String modelFile, List<String> ggufs) {
        if (modelFile == null ? ggufs.size() > 1 : !ggufs.contains(modelFile)) {
            throw StageException.failed(
                    source.name()
                            + (modelFile == null
                                    ? " holds several GGUF files."
                                    : " holds no GGUF file named " + modelFile + "."),
                    ggufs.isEmpty()
                            ? "Resubmit without model_file."
                            : "Resubmit with model_file set to one of: "
                                    + ggufs.stream().limit(30).collect(joining(", ")) + ".");
        }
        String first = requireNonNullElse(modelFile, ggufs.getFirst());
        UnaryOperator<String> whole = path -> GGUF_PART.matcher(path).replaceFirst("-parts");
        List<SourceFile> parts = files.values().stream()
                .filter(file -> whole.apply(file.path()).equals(whole.apply(first)))
                .toList();
        GgufHeader header = read(required(first), GgufHeader::read);
        return new ModelDescription(
                ModelDescription.Format.GGUF,
                header.architecture(),
                header.contextTokens(),
                Json.MAPPER.createObjectNode(),
                Json.MAPPER.createObjectNode(),
                header.chatTemplate(),
                parts);
    }

    private ModelDescription describeSafetensors() {
        JsonNode config = json(CONFIG);
        var needed = new LinkedHashSet<>(List.of(CONFIG));
        files.values().stream().filter(CompanionFiles::includes).forEach(file -> needed.add(file.path()));
        if (files.containsKey(SINGLE)) {
            needed.add(SINGLE);
        } else {
            needed.add(INDEX);
            json(INDEX)
                    .path("weight_map")
                    .valueStream()
                    .map(JsonNode::asText)
                    .sorted()
                    .forEach(needed::add);
        }
        JsonNode text = config.has("text_config") ? config.path("text_config") : config;
        Integer context = Stream.of("max_position_embeddings", "n_positions", "n_ctx")
                .map(text::path)
                .filter(JsonNode::isInt)
                .map(JsonNode::asInt)
                .findFirst()
                .orElse(null);
        String architecture = config.path("architectures")
                .path(0)
                .asText(config.path("model_type").asText("unknown"));
        JsonNode tokenizer = optionalJson(TOKENIZER_CONFIG);
        return new ModelDescription(
                ModelDescription.Format.SAFETENSORS,
                architecture,
                context,
                config,
                tokenizer,
                chatTemplate(tokenizer),
                needed.stream().map(this::required).toList());
    }

    /** From the places that Transformers looks in, and in its order. */
    private @Nullable ChatTemplate chatTemplate(JsonNode tokenizer) {
        JsonNode given = tokenizer.has("chat_template")
                ? tokenizer.path("chat_template")
                : optionalJson("chat_template.json").path("chat_template");
        String source = files.containsKey(TEMPLATE)
                ? readSmall(TEMPLATE, Bytes::text)
                : given.valueStream()
                        .filter(named -> named.path("name").asText().equals("default"))
                        .findFirst()
                        .map(named -> named.path("template"))
                        .orElse(given)
                        .asText("");
        if (source.isBlank()) {
            return null;
        }
        var tokens = new HashMap<String, String>();
        for (JsonNode file : List.of(optionalJson("special_tokens_map.json"), tokenizer)) {
            for (String name : List.of("bos_token", "eos_token", "unk_token", "pad_token")) {
                Optional.ofNullable(
                                (file.path(name).isObject() ? file.path(name).path("content") : file.path(name))
                                        .textValue())
                        .ifPresent(token -> tokens.put(name, token));
            }
        }
        return new ChatTemplate(source, tokens);
    }

    private JsonNode optionalJson(String path) {
        return files.containsKey(path) ? json(path) : Json.MAPPER.createObjectNode();
    }

    private SourceFile required(String path) {
        SourceFile file = files.get(path);
        if (file == null) {
            throw StageException.failed(source.name() + " lacks " + path + ".", "Add the file and retry.");
        }
        return file;
    }

    private JsonNode json(String path) {
        return readSmall(path, in -> Bytes.jsonObject(in.readAllBytes()));
    }

    private <T> T readSmall(String path, Parser<T> parser) {
        SourceFile file = required(path);
        return read(file, in -> {
            if (file.size() > MAX_JSON_BYTES) {
                throw new DamagedFileException("it is larger than the limit of " + Units.bytes(MAX_JSON_BYTES));
            }
            return parser.read(new ByteArrayInputStream(in.readNBytes(MAX_JSON_BYTES)));
        });
    }

    private interface Parser<T> {
        T read(InputStream in) throws IOException;
    }

    private <T> T read(SourceFile file, Parser<T> parser) {
        try (var in = new BufferedInputStream(source.open(file, 0))) {
            return parser.read(in);
        } catch (DamagedFileException e) {
            throw StageException.failed(
                    file.path() + " in " + source.name() + " is damaged: " + e.getMessage() + ".",
                    "Replace the file (after a git clone, run `git lfs pull`) and retry.");
        } catch (IOException e) {
            throw StageException.retry(
                    "Could not read " + file.path() + " from " + source.name() + ": " + SafeFiles.reason(e) + ".",
                    "Check the connection and retry.");
        }
    }
}
