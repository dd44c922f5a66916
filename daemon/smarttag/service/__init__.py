"""The daemon: a light supervisor that watches folders, and an engine process that does the work."""
