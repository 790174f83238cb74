package dev.geminitools.internal.approval;

import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

import javax.sql.DataSource;

import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

import dev.geminitools.approval.ApprovalRepository;

/**
 * Keeps entries in the table {@code gemini_approval}, whose primary key decides between
 * instances.
 */
public final class JdbcApprovalRepository implements ApprovalRepository {

	private final JdbcClient jdbc;

	private final TransactionTemplate transactions;

	public JdbcApprovalRepository(DataSource dataSource) {
		// Spring binds a transaction to the DataSource object, so under another object
		// these statements never join the caller's. Its rollback would make a used
		// approval usable again.
		DataSource own = new DelegatingDataSource(
				(dataSource instanceof TransactionAwareDataSourceProxy proxy && proxy.getTargetDataSource() != null)
						? proxy.getTargetDataSource() : dataSource);
		DataSourceTransactionManager manager = new JdbcTransactionManager(own);
		manager.setTransactionSynchronization(AbstractPlatformTransactionManager.SYNCHRONIZATION_NEVER);
		this.jdbc = JdbcClient.create(own);
		this.transactions = new TransactionTemplate(manager);
	}

	@Override
	public boolean add(String key, String value, Instant expiresAt) {
		update("DELETE FROM gemini_approval WHERE expires_at < ?", System.currentTimeMillis());
		try {
			update("INSERT INTO gemini_approval (entry_key, entry_value, expires_at) VALUES (?, ?, ?)", key, value,
					expiresAt.toEpochMilli());
			return true;
		}
		catch (DuplicateKeyException ex) {
			return false;
		}
	}

	@Override
	public @Nullable String find(String key) {
		Optional<String> value = this.transactions
			.execute((status) -> this.jdbc.sql("SELECT entry_value FROM gemini_approval WHERE entry_key = ?")
				.param(key)
				.query(String.class)
				.optional());
		return Objects.requireNonNull(value).orElse(null);
	}

	@Override
	public void remove(String key) {
		update("DELETE FROM gemini_approval WHERE entry_key = ?", key);
	}

	// In a transaction, because a pool may have auto-commit off.
	private void update(String sql, Object... values) {
		this.transactions.executeWithoutResult((status) -> this.jdbc.sql(sql).params(values).update());
	}

}
