"""One feed of what has happened, in an order that never changes."""
