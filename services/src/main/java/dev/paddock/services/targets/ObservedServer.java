package dev.paddock.services.targets;

import dev.paddock.model.monitoring.Replica;
import dev.paddock.services.inference.Address;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A model server as its target shows it now, replica by replica.
 *
 * @param gpuType empty if it is not known
 * @param cause why replicas are missing, if the target can tell
 * @param podPattern a regular expression for the names of its pods, past ones too; empty if it has none
 * @param configuration its image and arguments, for people
 */
public record ObservedServer(
        int desired,
        List<Instance> instances,
        String gpuType,
        @Nullable String cause,
        String podPattern,
        String configuration) {
    /** @param address null unless it can be sent requests; asking for it may open a tunnel */
    public record Instance(Replica replica, @Nullable Supplier<Address> address) {}

    /** @param address null if it is not running */
    public static ObservedServer single(String name, @Nullable Address address) {
        return new ObservedServer(
                1,
                List.of(new Instance(Replica.only(name, address != null), address == null ? null : () -> address)),
                "",
                null,
                "",
                "");
    }
}
