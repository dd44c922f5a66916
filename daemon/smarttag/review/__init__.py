"""The review page: a web server on the loopback address, and the files that it serves."""
