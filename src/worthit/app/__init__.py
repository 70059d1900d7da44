"""The live form of the page: a local server and its JSON API."""
