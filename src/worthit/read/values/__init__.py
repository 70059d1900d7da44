"""Text, ratings, dates and prices as people write them."""
