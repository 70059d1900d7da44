"""Needs: features that are found by their meaning, and not by terms."""
