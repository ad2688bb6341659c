"""The THUAI6 contest's Python interface, on Warren's frame schedule."""
