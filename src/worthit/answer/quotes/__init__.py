"""The sentences behind each number."""
