"""Where matches are kept: one interface, on SQLite or on Postgres."""
