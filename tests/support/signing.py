"""A player who signs as docs/verification.md says, with none of Kiltis's own code."""

import hashlib

from nacl.signing import SigningKey

from tests.support.second_verifier import frame


class Pen:
    def __init__(self, name):
        self.secret = hashlib.sha256(name.encode()).hexdigest()
        self._private = SigningKey(bytes.fromhex(self.secret))
        self.public = bytes(self._private.verify_key)
        self.key = self.public.hex()

    def move(self, view, *choices):
        """The fields of a signed move. `view` is a Match as the API gives it."""
        prompt = view["prompt"]["id"]
        signed = self._signed("move", view, prompt, bytes.fromhex(view["hash"]), *choices)
        return {"prompt": prompt, "choices": choices} | signed

    def resignation(self, view):
        return self._signed("resign", view, bytes.fromhex(view["hash"]))

    def _signed(self, label, view, *parts):
        message = frame(label, view["id"], view["you"], *parts)
        return {"seen": view["seq"], "signature": self._private.sign(message).signature.hex()}
