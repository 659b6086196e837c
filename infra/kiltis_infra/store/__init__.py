"""Events, group commit, the outbox and deadlines. It knows no match, tournament or list."""
