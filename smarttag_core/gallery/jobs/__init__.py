"""What the worker processes do. Each job imports its heavy libraries there, when it first runs."""
