"""The command line: a file for each command. Commands import what is heavy only when they run."""
