"""Litestar controllers. A handler reads the request, calls a use case, and answers."""
