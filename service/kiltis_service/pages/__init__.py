"""Pages for people: static files that use the public API alone."""
