"""Checking a record: its chain, its signatures, and the whole match played again."""
