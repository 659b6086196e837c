"""Tables that `kiltis rebuild` can make again from the events."""
