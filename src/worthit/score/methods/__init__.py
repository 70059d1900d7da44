"""The ways of turning opinions into a score."""
