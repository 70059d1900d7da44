"""Downloads a category's products and reviews from a service with a documented API."""

from worthit.fetch.run import Fetched, fetch_reviews

__all__ = ["Fetched", "fetch_reviews"]
