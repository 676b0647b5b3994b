package dev.paddock.app.team;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;

/** A port on loopback that leads to a database, and holds every byte back by half the round trip in each direction. */
final class SlowLink implements AutoCloseable {
    private record Packet(long dueNanos, ByteBuffer bytes) {}

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final URI database;
    private final Duration oneWay;

    SlowLink(String address, Duration roundTrip) throws IOException {
        database = URI.create(address);
        oneWay = roundTrip.dividedBy(2);
        var _ = threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                var _ = threads.submit(() -> connect(client));
            }
        });
    }

    String address() {
        return database.toString().replace(":" + database.getPort() + "/", ":" + listener.getLocalPort() + "/");
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
        threads.close();
    }

    private Void connect(Socket client) throws IOException, InterruptedException {
        try (client;
                var server = new Socket(database.getHost(), database.getPort())) {
            var _ = threads.submit(() -> relay(client, server));
            return relay(server, client);
        }
    }

    private Void relay(Socket from, Socket to) throws IOException, InterruptedException {
        var underWay = new LinkedBlockingQueue<Packet>();
        var _ = threads.submit(() -> {
            try {
                byte[] buffer = new byte[65_536];
                for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
                    underWay.add(new Packet(
                            System.nanoTime() + oneWay.toNanos(), ByteBuffer.wrap(Arrays.copyOf(buffer, count))));
                }
                return null;
            } finally {
                underWay.add(new Packet(0, null));
            }
        });
        try (to) {
            to.setTcpNoDelay(true);
            for (Packet next = underWay.take(); next.bytes() != null; next = underWay.take()) {
                Thread.sleep(Duration.ofNanos(next.dueNanos() - System.nanoTime()));
                to.getOutputStream().write(next.bytes().array());
            }
        }
        return null;
    }
}
