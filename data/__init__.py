"""SQLite: every query, and the numbered migrations."""
