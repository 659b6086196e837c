"""What a caller has shown to be let in."""

from msgspec import Struct

from kiltis_infra.personal.tokens import Holder


class Credential(Struct, frozen=True, gc=False):
    token: str
    holder: Holder

    def __repr__(self) -> str:
        return f"Credential({self.holder!r})"
