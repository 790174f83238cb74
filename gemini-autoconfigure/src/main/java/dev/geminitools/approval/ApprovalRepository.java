package dev.geminitools.approval;

import java.time.Instant;

import org.jspecify.annotations.Nullable;

/**
 * Keeps paused turns, and the marks that say which have been resumed, as texts under
 * keys. Declare a bean of this type to keep them in a store of your own. Each method
 * takes effect at once and for all instances, whatever transaction the caller is in.
 *
 * @since 0.1.0
 */
public interface ApprovalRepository {

	/**
	 * Store a value unless the key has one. Of any number of callers with one key, on any
	 * instance, exactly one may succeed: that is why an approval is used once.
	 * @param key at most 100 ASCII characters
	 * @param value the text, which can hold a whole conversation
	 * @param expiresAt from when on the entry may be deleted
	 * @return whether the value was stored
	 */
	boolean add(String key, String value, Instant expiresAt);

	/**
	 * Read a value.
	 * @param key its key
	 * @return the value, or {@code null} if there is none
	 */
	@Nullable String find(String key);

	/**
	 * Delete a value, if there is one.
	 * @param key its key
	 */
	void remove(String key);

}
