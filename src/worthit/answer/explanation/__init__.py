"""One product up close."""
