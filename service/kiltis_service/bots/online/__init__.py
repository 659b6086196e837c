"""A bot file at a service's tables."""
