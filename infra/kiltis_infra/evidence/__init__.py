"""What proof needs besides the events: keys, signatures, audit notes and decks' mechanics."""
