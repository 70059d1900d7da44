"""What exactly is good and bad, and how often."""
