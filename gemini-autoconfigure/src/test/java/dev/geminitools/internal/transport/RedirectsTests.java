package dev.geminitools.internal.transport;

import okhttp3.HttpUrl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

class RedirectsTests {

	// Names and default ports, which a server on loopback cannot show.
	@ParameterizedTest
	@CsvSource(textBlock = """
			https://gateway.test/a,  https://GATEWAY.test:443/b,  true
			http://gateway.test,     https://gateway.test,        true
			https://gateway.test,    http://gateway.test,         false
			http://gateway.test,     https://gateway.test:8443,   false
			http://gateway.test,     https://other.test,          false
			https://gateway.test,    https://eu.gateway.test,     false
			""")
	void serverIsTheSameByHostSchemeAndPortOrAnUpgrade(String from, String to, boolean same) {
		assertThat(Redirects.isSameServer(HttpUrl.get(from), HttpUrl.get(to))).isEqualTo(same);
	}

}
