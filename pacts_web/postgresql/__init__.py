"""Django's backend for Postgres, made to take whatever SQLite takes."""
