package io.mullion.kafka.broker;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;

/** Passes connections on to a broker, until the network is made to fail. */
public final class Relay implements AutoCloseable {
    private final ServerSocket server = new ServerSocket();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final int target;
    private volatile int longestRequest = Integer.MAX_VALUE;

    Relay(int port, int target) throws IOException {
        this.target = target;
        server.setReuseAddress(true);
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        inBackground(this::accept);
    }

    public String address() {
        return "127.0.0.1:" + server.getLocalPort();
    }

    /** From now on, requests of more than so many bytes go nowhere. Those that set up a connection are short. */
    public void dropRequestsOver(int bytes) {
        longestRequest = bytes;
    }

    /** Ends the connections that have lost bytes, and lets new ones work. */
    public void mend() throws IOException {
        List<Socket> broken = List.copyOf(sockets);
        for (Socket socket : broken) {
            socket.close();
        }
        sockets.removeAll(broken);
        longestRequest = Integer.MAX_VALUE;
    }

    private static void inBackground(Callable<?> work) {
        var thread = new Thread(new FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
    }

    private Object accept() throws IOException {
        while (true) {
            Socket client = server.accept();
            sockets.add(client);
            inBackground(() -> {
                try (client;
                        var broker = new Socket(InetAddress.getLoopbackAddress(), target)) {
                    inBackground(() -> copy(broker, client, false));
                    return copy(client, broker, true);
                }
            });
        }
    }

    private Object copy(Socket from, Socket to, boolean requests) throws IOException {
        try (from;
                to) {
            byte[] buffer = new byte[8192];
            for (int read; (read = from.getInputStream().read(buffer)) >= 0; ) {
                if (!requests || read <= longestRequest) {
                    to.getOutputStream().write(buffer, 0, read);
                }
            }
            return this;
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        mend();
    }
}
