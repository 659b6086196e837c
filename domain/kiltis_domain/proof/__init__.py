"""What evidence is made of: hashes, the chain, derived chance, receipts and seals."""
