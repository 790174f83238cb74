package dev.geminitools.transport;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;

import com.google.genai.Client;
import com.google.genai.types.ClientOptions;
import com.google.genai.types.ProxyOptions;
import okhttp3.Credentials;
import okhttp3.OkHttpClient;
import okhttp3.mockwebserver.MockWebServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class ProxyTests extends AbstractWireTests {

	private MockWebServer proxy;

	@BeforeEach
	void startProxy() throws IOException {
		this.proxy = Wire.PLAIN.start();
	}

	@AfterEach
	void stopProxy() throws IOException {
		this.proxy.close();
		assertThat(this.server.getRequestCount()).as("requests that went round the proxy").isZero();
	}

	private ProxyOptions.Builder proxyOptions() {
		return ProxyOptions.builder().host(Wire.HOST).port(this.proxy.getPort());
	}

	private Client.Builder sdk(ClientOptions.Builder options) {
		return sdk(this.server.getPort()).clientOptions(options.build());
	}

	private void assertRefusedOnce(Client client, int status) {
		int before = this.proxy.getRequestCount();
		this.proxy.enqueue(status(status));
		assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> ask(Delivery.CALL, model(client)))
			.withMessageContaining("HTTP " + status);
		assertThat(this.proxy.getRequestCount()).isEqualTo(before + 1);
	}

	@ParameterizedTest
	@ValueSource(ints = { 403, 407 })
	void proxyOfTheClientOptionsIsUsedAndItsRefusalIsNotRetried(int status) {
		Client.Builder builder = sdk(ClientOptions.builder().proxyOptions(proxyOptions()));
		assertRefusedOnce(this.plainClient ? builder.build() : GeminiClients.build(builder), status);
		assertRefusedOnce(GeminiClients.build(builder, this.http), status);
	}

	@Test
	void proxyOfACustomHttpClientIsUsed() {
		Proxy address = new Proxy(Proxy.Type.HTTP, new InetSocketAddress(Wire.HOST, this.proxy.getPort()));
		Client.Builder builder = sdk(
				ClientOptions.builder().customHttpClient(new OkHttpClient.Builder().proxy(address).build()));
		assertRefusedOnce(this.plainClient ? builder.build() : GeminiClients.build(builder), 403);
		assertRefusedOnce(GeminiClients.build(builder, this.http), 403);
	}

	@Test
	void proxyGetsItsPassword() throws Exception {
		Client.Builder builder = sdk(
				ClientOptions.builder().proxyOptions(proxyOptions().username("ada").password("secret")));
		Client client = this.plainClient ? builder.build() : GeminiClients.build(builder);
		// A tunnel is asked for with the password, a plain request only when challenged.
		if (this.wire == Wire.PLAIN) {
			this.proxy.enqueue(status(407));
		}
		this.proxy.enqueue(status(403));
		assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> ask(Delivery.CALL, model(client)))
			.withMessageContaining("HTTP 403");
		if (this.wire == Wire.PLAIN) {
			this.proxy.takeRequest();
		}
		assertThat(this.proxy.takeRequest().getHeader("Proxy-Authorization"))
			.isEqualTo(Credentials.basic("ada", "secret"));
	}

}
