package dev.paddock.services.runtime.embedded;

import com.github.tjake.jlama.model.AbstractModel;
import com.github.tjake.jlama.tensor.AbstractTensor;
import com.github.tjake.jlama.tensor.KvBufferCache;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Token ids in, logits out. Jlama gives wrong results when called concurrently, so requests take turns by the step. */
final class Network {
    /** Small enough that a long prompt keeps no other request waiting for long. */
    private static final int TOKENS_PER_STEP = 64;

    private final AbstractModel model;
    private final KvBufferCache caches;
    private final Lock turn = new ReentrantLock(true);

    Network(AbstractModel model) {
        this.model = model;
        this.caches = new KvBufferCache(model);
    }

    Sequence begin() {
        return new Sequence();
    }

    /** One request's attention cache. Feeding at an earlier position again overwrites what came after it. */
    final class Sequence implements AutoCloseable {
        private final KvBufferCache.KvBuffer cache = caches.getEphemeralKvBuffer();

        /** @param betweenSteps may throw to abandon a long prompt */
        float[] feedPrompt(int[] tokens, Runnable betweenSteps) {
            float[] logits = {};
            for (int from = 0; from < tokens.length; from += TOKENS_PER_STEP) {
                betweenSteps.run();
                logits = feed(Arrays.copyOfRange(tokens, from, Math.min(tokens.length, from + TOKENS_PER_STEP)), from);
            }
            return logits;
        }

        /** The logits for the token that follows {@code tokens}. */
        float[] feed(int[] tokens, int position) {
            int vocabulary = model.getConfig().vocabularySize;
            turn.lock();
            try (AbstractTensor<?, ?> hidden = tokens.length == 1
                            ? model.forward(tokens[0], position, cache, Optional.empty())
                            : model.batchForward(tokens, position, cache);
                    AbstractTensor<?, ?> logits = model.makeDenseTensor(vocabulary)) {
                // At temperature 0 this leaves the raw logits in the tensor.
                model.sample(hidden.slice(hidden.shape().first() - 1), 0, 0, logits);
                float[] values = new float[vocabulary];
                logits.getMemorySegment()
                        .asByteBuffer()
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asFloatBuffer()
                        .get(values);
                return values;
            } finally {
                turn.unlock();
            }
        }

        @Override
        public void close() {
            turn.lock();
            try {
                cache.close();
            } finally {
                turn.unlock();
            }
        }
    }
}
