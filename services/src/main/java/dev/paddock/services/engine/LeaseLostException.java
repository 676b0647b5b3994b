package dev.paddock.services.engine;

/** A write was refused because its run has another owner or was pre-empted. The writer must stop. */
final class LeaseLostException extends RuntimeException {
    LeaseLostException(Lease lease) {
        super("Run " + lease.run() + " of " + lease.subject() + " is no longer this engine's.");
    }
}
