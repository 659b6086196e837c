"""An ended match weighed up: each seat's luck and, where best play is known, what decided it."""
