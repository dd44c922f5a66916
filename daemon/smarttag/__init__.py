"""The smarttag program: its commands, its service and its review page."""
