package dev.geminitools.transport;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;

import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.mockwebserver.MockWebServer;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;

/**
 * What a server on loopback speaks.
 */
public enum Wire {

	PLAIN, TLS, HTTP_2;

	static final String HOST = "127.0.0.1";

	private static final HeldCertificate CERTIFICATE = new HeldCertificate.Builder().addSubjectAlternativeName(HOST)
		.build();

	private static final HandshakeCertificates TRUST = new HandshakeCertificates.Builder().heldCertificate(CERTIFICATE)
		.addTrustedCertificate(CERTIFICATE.certificate())
		.build();

	public MockWebServer start() throws IOException {
		MockWebServer server = new MockWebServer();
		if (this != PLAIN) {
			server.useHttps(TRUST.sslSocketFactory(), false);
		}
		server
			.setProtocols((this != HTTP_2) ? List.of(Protocol.HTTP_1_1) : List.of(Protocol.HTTP_2, Protocol.HTTP_1_1));
		server.start(InetAddress.getByName(HOST), 0);
		return server;
	}

	public String address(int port) {
		return ((this != PLAIN) ? "https://" : "http://") + HOST + ":" + port;
	}

	public static OkHttpClient.Builder trusting(OkHttpClient.Builder http) {
		return http.sslSocketFactory(TRUST.sslSocketFactory(), TRUST.trustManager());
	}

}
