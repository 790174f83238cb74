package dev.geminitools.transport;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A load balancer before a server on loopback, which can forget its connections.
 */
final class Relay implements AutoCloseable {

	private final ServerSocket listener = new ServerSocket();

	private final ExecutorService threads = Executors.newCachedThreadPool();

	private final List<Socket> sockets = new CopyOnWriteArrayList<>();

	private final AtomicInteger accepted = new AtomicInteger();

	private volatile int resetUpTo;

	private volatile int silentUpTo;

	private volatile int deafUpTo;

	private final CountDownLatch closed = new CountDownLatch(1);

	Relay(int serverPort) throws IOException {
		// Small, so that a request can fill it within HTTP/2's first window.
		this.listener.setReceiveBufferSize(8192);
		this.listener.bind(new InetSocketAddress(Wire.HOST, 0));
		this.threads.submit(() -> {
			while (true) {
				Socket client = this.listener.accept();
				Socket server = new Socket(Wire.HOST, serverPort);
				int number = this.accepted.incrementAndGet();
				this.sockets.addAll(List.of(client, server));
				this.threads.submit(() -> copy(number, client, server));
				this.threads.submit(() -> copy(number, server, client));
			}
		});
	}

	private int copy(int number, Socket from, Socket to) throws IOException, InterruptedException {
		try (from; to) {
			to.setTcpNoDelay(true);
			byte[] buffer = new byte[8192];
			int read = from.getInputStream().read(buffer);
			while (read >= 0 && number > this.resetUpTo) {
				if (number <= this.deafUpTo) {
					this.closed.await();
				}
				if (number > this.silentUpTo) {
					to.getOutputStream().write(buffer, 0, read);
				}
				read = from.getInputStream().read(buffer);
			}
			return number;
		}
	}

	int port() {
		return this.listener.getLocalPort();
	}

	int connections() {
		return this.accepted.get();
	}

	// The client learns of it only when it sends.
	void resetOpenConnectionsWhenUsed() {
		this.resetUpTo = connections();
	}

	void silenceOpenConnections() {
		this.silentUpTo = connections();
	}

	// Nothing is read any more, so the client's socket fills.
	void stopReadingOpenConnections() {
		this.deafUpTo = connections();
	}

	@Override
	public void close() throws IOException {
		this.closed.countDown();
		this.listener.close();
		for (Socket socket : this.sockets) {
			socket.close();
		}
		this.threads.shutdown();
	}

}
