"""Answers drawn as terminal text."""
