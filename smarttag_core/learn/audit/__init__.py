"""Finding tagged pictures that look mistagged."""
