"""Why a request was turned down: a stable code for programs and a sentence for people."""

from enum import Enum, IntEnum

from kiltis_domain.remark import FileRemark, texts_of


class Ground(IntEnum):
    """The kinds of refusal, numbered as HTTP numbers them."""

    MALFORMED = 400
    UNKNOWN_CALLER = 401
    NOT_YOURS = 403
    NOT_FOUND = 404
    WRONG_METHOD = 405
    TOO_SLOW = 408
    NOT_NOW = 409
    TOO_LARGE = 413
    AGAINST_THE_RULES = 422
    TOO_OFTEN = 429
    HEADERS_TOO_LARGE = 431
    BROKEN = 500
    UNAVAILABLE = 503


class Code(Enum):
    """Each part of the product lists its codes in a subclass. Clients see the name in lower case."""

    def __init__(self, ground: Ground, meaning: str) -> None:
        self.ground = ground
        self.meaning = meaning

    @property
    def slug(self) -> str:
        return self.name.lower()


class Refusal(Exception):
    """A refused file has `faults` to list, or else a `cause`: the one fault that `detail` already tells.

    `params` are the figures of `detail`, for a client that has words of its own.
    """

    def __init__(
        self,
        code: Code,
        detail: str,
        *,
        faults: tuple[FileRemark, ...] = (),
        cause: FileRemark | None = None,
        retry_after: int | None = None,
        params: dict[str, int | str] | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.faults = texts_of(faults)
        self.fault_details = (cause,) if cause else faults
        self.retry_after = retry_after
        self.params = params or {}
