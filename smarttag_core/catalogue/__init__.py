"""What smarttag remembers, in SQLite. The only code that knows SQL."""
