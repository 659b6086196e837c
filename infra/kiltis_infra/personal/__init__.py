"""Names, tokens and words: what erasure can remove."""
