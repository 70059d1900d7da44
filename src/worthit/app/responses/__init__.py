"""What the API gives. These models mostly just describe it for OpenAPI; a test holds the real answers to them."""
