-- expires_at is in milliseconds since 1970.
CREATE TABLE IF NOT EXISTS gemini_approval (
	entry_key VARCHAR(100) PRIMARY KEY,
	entry_value TEXT NOT NULL,
	expires_at BIGINT NOT NULL
);

CREATE INDEX IF NOT EXISTS gemini_approval_expires_at ON gemini_approval (expires_at);
