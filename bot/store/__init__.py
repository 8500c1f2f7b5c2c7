"""SQLite storage and the stored format. The only package with SQL."""
