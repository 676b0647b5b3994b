package dev.paddock.services.targets.local;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.targets.Check;
import dev.paddock.model.text.Units;
import dev.paddock.model.weights.Weights;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.targets.WeightStore;
import dev.paddock.services.targets.local.upload.WeightsFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Weights as folders in the workspace. A user's own folder is copied here, so it is never changed or deleted. */
record LocalWeights(String target, Path root) implements WeightStore {
    /** Left free for the database and the logs. */
    private static final long RESERVE_BYTES = 100_000_000;

    @Override
    public void requireRoom(WeightsPlan plan) {
        // Quantizing holds the originals, a scratch file and the result at once.
        int copies = plan.quantization().equals(Spec.UNQUANTIZED) ? 1 : 3;
        long needed = copies * plan.sourceBytes() - folder(plan.idOn(target)).bytesOnDisk() + RESERVE_BYTES;
        long free = freeBytes();
        if (needed > free) {
            throw StageException.failed(
                    "There is too little disk space: the weights need " + Units.bytes(needed) + ", and "
                            + Units.bytes(free) + " is free in " + root + ".",
                    "Free some space or tear down other submissions, then retry.");
        }
    }

    @Override
    public boolean complete(Weights weights) {
        return folder(weights.id()).complete();
    }

    @Override
    public boolean exists(Weights weights) {
        return Files.exists(folder(weights.id()).root(), LinkOption.NOFOLLOW_LINKS);
    }

    @Override
    public void delete(Weights weights) {
        SafeFiles.deleteTree(folder(weights.id()).root());
    }

    @Override
    public String location(Weights weights) {
        return folder(weights.id()).root().toString();
    }

    Check checkDisk() {
        long free = freeBytes();
        String detail = Units.bytes(free) + " is free for weights.";
        return free > RESERVE_BYTES
                ? Check.ok("Disk", detail)
                : Check.failed("Disk", detail, "Free some space, or tear down submissions.");
    }

    private long freeBytes() {
        try {
            return Files.getFileStore(Files.createDirectories(root)).getUsableSpace();
        } catch (IOException e) {
            throw new UncheckedIOException("Could not use " + root + ": " + SafeFiles.reason(e) + ".", e);
        }
    }

    WeightsFolder folder(String id) {
        return new WeightsFolder(root.resolve(id));
    }
}
