package dev.geminitools.internal.transport;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

import com.google.genai.Client;

/**
 * The clients that have our interceptor.
 */
public final class OwnClients {

	private static final Set<Client> BUILT = Collections
		.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

	private OwnClients() {
	}

	public static void add(Client client) {
		BUILT.add(client);
	}

	public static boolean contains(Client client) {
		return BUILT.contains(client);
	}

}
