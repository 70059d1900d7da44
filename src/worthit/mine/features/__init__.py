"""What products are judged on: found in the reviews, or read from a features file."""
