"""Bots that people write: running their files, ranking them offline, and playing them online."""
