"""The feed: notices, from the outbox to their places."""
