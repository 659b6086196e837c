"""Removing a person: their name, their words, and their places at tables."""
