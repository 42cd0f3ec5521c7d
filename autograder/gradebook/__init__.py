"""The SQLite file: tables, migrations and transactions. It only stores."""
