package dev.paddock.services.targets.kubernetes.client;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.services.io.SafeFiles;
import io.fabric8.kubernetes.client.utils.Utils;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.List;

/**
 * A port on loopback that leads, through the API server, to one pod. fabric8's own listener is not used: it keeps
 * every past connection in memory, and stays with the credentials that it started with.
 */
public final class Tunnel implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final Api api;
    private final String namespace;
    private final int podPort;
    private final ServerSocketChannel listener;
    private final String url;
    private volatile String pod;

    public Tunnel(Api api, String namespace, String pod, int podPort) {
        this.namespace = namespace;
        this.api = api;
        this.pod = pod;
        this.podPort = podPort;
        try {
            listener = ServerSocketChannel.open()
                    .bind(new InetSocketAddress(InetAddress.ofLiteral(HOST), 0), LoadPlan.MAX_CONCURRENCY);
        } catch (IOException e) {
            throw new UncheckedIOException("Could not open a port for the tunnel: " + SafeFiles.reason(e) + ".", e);
        }
        url = "http://" + HOST + ":" + listener.socket().getLocalPort();
        Thread.ofVirtual().name("tunnel").start(this::accept);
    }

    public String url() {
        return url;
    }

    public String pod() {
        return pod;
    }

    /** Stays with its pod while that is among the ready ones, so that one round measures one replica. */
    public void leadTo(List<String> readyPods) {
        if (!readyPods.contains(pod)) {
            pod = readyPods.getFirst();
        }
    }

    @Override
    public void close() {
        Utils.closeQuietly(listener);
    }

    private void accept() {
        try (listener) {
            while (true) {
                SocketChannel socket = listener.accept();
                Thread.startVirtualThread(() -> forward(socket));
            }
        } catch (IOException e) {
            // Closed by its owner. After any other failure, requests report that they cannot connect.
        }
    }

    private void forward(SocketChannel socket) {
        try {
            socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
            api.call(client -> client.pods()
                    .inNamespace(namespace)
                    .withName(pod)
                    .portForward(podPort, failingAtEnd(socket), socket));
        } catch (IOException | StageException e) {
            // The request sees a dropped connection, and its sender's next look at the cluster finds out why.
            Utils.closeQuietly(socket);
        }
    }

    /** fabric8 closes its side after an error, but leaves it open when the client merely hangs up. */
    private static ReadableByteChannel failingAtEnd(SocketChannel socket) {
        return new ReadableByteChannel() {
            @Override
            public int read(ByteBuffer buffer) throws IOException {
                int count = socket.read(buffer);
                if (count < 0) {
                    throw new EOFException();
                }
                return count;
            }

            @Override
            public boolean isOpen() {
                return socket.isOpen();
            }

            @Override
            public void close() throws IOException {
                socket.close();
            }
        };
    }
}
