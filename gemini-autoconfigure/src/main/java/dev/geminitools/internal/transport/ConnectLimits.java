package dev.geminitools.internal.transport;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.X509TrustManager;

import okhttp3.Dns;
import okhttp3.OkHttpClient;

/**
 * Extends the connect timeout to the DNS lookup and the TLS handshake. OkHttp gives the
 * first no limit, and the second the read timeout, which is off here.
 */
final class ConnectLimits {

	private ConnectLimits() {
	}

	static void apply(OkHttpClient given, OkHttpClient.Builder http) {
		int millis = given.connectTimeoutMillis();
		if (millis == 0) {
			return;
		}
		http.dns(new BoundedDns(given.dns(), millis));
		// An OkHttpClient that allows only cleartext has no trust manager.
		X509TrustManager trust = given.x509TrustManager();
		if (trust != null) {
			http.sslSocketFactory(new BoundedHandshakes(given.sslSocketFactory(), millis), trust);
		}
	}

	private record BoundedDns(Dns dns, int millis) implements Dns {

		@Override
		public List<InetAddress> lookup(String host) throws UnknownHostException {
			FutureTask<List<InetAddress>> lookup = new FutureTask<>(() -> this.dns.lookup(host));
			Workers.PLATFORM.execute(lookup);
			try {
				return lookup.get(this.millis, TimeUnit.MILLISECONDS);
			}
			catch (TimeoutException ex) {
				throw new UnknownHostException("The DNS lookup of " + host + " took more than " + this.millis + " ms");
			}
			catch (InterruptedException ex) {
				Thread.currentThread().interrupt();
				throw new UnknownHostException("The DNS lookup of " + host + " was interrupted");
			}
			catch (ExecutionException ex) {
				throw Workers.failureOf(ex, UnknownHostException.class);
			}
		}

	}

	// OkHttp sets the socket's timeout anew once the handshake is over.
	private static final class BoundedHandshakes extends SSLSocketFactory {

		private final SSLSocketFactory sockets;

		private final int millis;

		BoundedHandshakes(SSLSocketFactory sockets, int millis) {
			this.sockets = sockets;
			this.millis = millis;
		}

		// OkHttp calls only this overload.
		@Override
		public Socket createSocket(Socket connected, String host, int port, boolean autoClose) throws IOException {
			Socket socket = this.sockets.createSocket(connected, host, port, autoClose);
			socket.setSoTimeout(this.millis);
			return socket;
		}

		@Override
		public Socket createSocket(String host, int port) throws IOException {
			return this.sockets.createSocket(host, port);
		}

		@Override
		public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
			return this.sockets.createSocket(host, port, local, localPort);
		}

		@Override
		public Socket createSocket(InetAddress host, int port) throws IOException {
			return this.sockets.createSocket(host, port);
		}

		@Override
		public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
			return this.sockets.createSocket(host, port, local, localPort);
		}

		@Override
		public String[] getDefaultCipherSuites() {
			return this.sockets.getDefaultCipherSuites();
		}

		@Override
		public String[] getSupportedCipherSuites() {
			return this.sockets.getSupportedCipherSuites();
		}

	}

}
