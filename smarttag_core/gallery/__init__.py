"""The public face of the library: a file for each operation, and the worker processes."""
