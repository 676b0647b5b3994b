package dev.paddock.services.monitoring;

import dev.paddock.model.monitoring.cost.GpuPrices;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.db.Transaction;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The price of each GPU type. */
public record PriceTable(Transaction tx) {
    static final Topic TOPIC = new Topic("prices");

    private record Row(String gpuType, double price) {}

    GpuPrices all() {
        return new GpuPrices(new TreeMap<>(tx.sql()
                .select("SELECT * FROM gpu_prices")
                .mapTo(Row.class)
                .collect(Collectors.toMap(Row::gpuType, Row::price))));
    }

    public void set(GpuPrices.Change change) {
        tx.lock("prices");
        tx.sql().execute("DELETE FROM gpu_prices WHERE lower(gpu_type) = lower(?)", change.gpuType());
        if (change.price() != null) {
            tx.sql()
                    .execute(
                            "INSERT INTO gpu_prices (gpu_type, price) VALUES (?, ?)",
                            change.gpuType().equalsIgnoreCase(GpuPrices.ANY) ? GpuPrices.ANY : change.gpuType(),
                            change.price());
        }
        tx.changed(TOPIC);
    }
}
