"""The refusals that any part of the service may give."""

from kiltis_domain.refusal import Code, Ground, Refusal


class ServiceCode(Code):
    MALFORMED_REQUEST = Ground.MALFORMED, "The body, query or a header cannot be read; the detail says where."
    TOKEN_REQUIRED = Ground.UNKNOWN_CALLER, "This needs a token."
    INVALID_TOKEN = Ground.UNKNOWN_CALLER, "The token is unknown, or has been replaced."
    NOT_OPERATOR = Ground.NOT_YOURS, "Only the operator may do this."
    SIGN_UP_CLOSED = Ground.NOT_YOURS, "This service takes no new players."
    VIEW_IS_SECRET = Ground.NOT_YOURS, "Another view is secret until the match has ended."
    NOT_FOUND = Ground.NOT_FOUND, "There is no such thing."
    METHOD_NOT_ALLOWED = Ground.WRONG_METHOD, "The path does not take this method."
    HEADERS_TOO_SLOW = Ground.TOO_SLOW, "The request's headers took too long to arrive."
    HEADERS_TOO_LARGE = Ground.HEADERS_TOO_LARGE, "The URL and headers are past their limit."
    STREAM_DAMAGED = Ground.NOT_NOW, "The match, docket or tournament in `params.stream` cannot be read."
    BODY_TOO_LARGE = Ground.TOO_LARGE, "The body is past the route's limit."
    IDEMPOTENCY_KEY_REUSED = Ground.AGAINST_THE_RULES, "The key was used for another request."
    RATE_LIMITED = Ground.TOO_OFTEN, "Too many of these in a short time."
    TOO_MANY_STREAMS = Ground.TOO_OFTEN, "The caller has too many streams open."
    INTERNAL_ERROR = Ground.BROKEN, "A fault in the service. Its log has the request id."
    DATABASE_UNAVAILABLE = Ground.UNAVAILABLE, "The database is away. Retry with the same Idempotency-Key."
    OVERLOADED = Ground.UNAVAILABLE, "The node is too busy, or is stopping."


def malformed(detail: str, **params: int | str) -> Refusal:
    return Refusal(ServiceCode.MALFORMED_REQUEST, detail, params=params)
