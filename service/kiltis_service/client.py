"""A client of the API, for the commands that play through it."""

import json
import random
import secrets
import time
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import click
import httpx

_STREAM = "text/event-stream"
_ATTEMPTS = 5
_LONGEST_WAIT = 5
# A stream has a comment every 10 seconds, so this much silence means that the connection is dead.
_SILENCE = 25

OnTrouble = Callable[[str | None], None]


class Refused(click.ClickException):
    """The service said no. `code` is the problem's, or None if the answer was not a Kiltis service's."""

    def __init__(self, reply: httpx.Response) -> None:
        is_problem = _holds(reply, "application/problem+json") and {"code", "detail"} <= reply.json().keys()
        problem = reply.json() if is_problem else {"code": None, "detail": "Is that a Kiltis service?"}
        self.status, self.code, self.detail = reply.status_code, problem["code"], str(problem["detail"])
        url = reply.request.url.copy_with(query=None)
        super().__init__(f"{reply.request.method} {url} gave {self.status}. {self.detail}")


class Api:
    """Raises ClickException with the problem's detail. Requests carry a key, so retrying them is safe.

    With `on_trouble` it is patient: it waits out any outage, and tells that of each failed try. After one,
    None tells that the service answers again.
    """

    def __init__(
        self, http: httpx.Client, token: str | None = None, on_trouble: OnTrouble | None = None
    ) -> None:
        self.url = str(http.base_url).rstrip("/")
        self._http = http
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._on_trouble = on_trouble

    def signed_in(self, token: str | None, on_trouble: OnTrouble | None = None) -> "Api":
        return Api(self._http, token, on_trouble)

    def new_player(self, name: str) -> "Api":
        return self.signed_in(self.post("/v1/players", {"name": name})["token"])

    def get(self, path: str, **query: Any) -> Any:
        return self.send("GET", path, params=query).json()

    def post(self, path: str, body: object = None) -> Any:
        return self.send("POST", path, json=body).json()

    def send(
        self, method: str, path: str, *, headers: dict[str, str] | None = None, **content: Any
    ) -> httpx.Response:
        headers = self._headers | {"Idempotency-Key": secrets.token_hex(16)} | (headers or {})
        return self._answered(self._http.build_request(method, path, headers=headers, **content))

    def stream(self, path: str, **query: Any) -> Iterator[Any]:
        """The data of each server-sent event on one connection, until it ends or breaks."""
        request = self._http.build_request("GET", path, headers=self._headers, params=query, timeout=_SILENCE)
        reply, held = self._answered(request, stream=True), b""
        try:
            for chunk in reply.iter_bytes():
                *lines, held = (held + chunk).split(b"\n")
                yield from (json.loads(line[5:]) for line in lines if line.startswith(b"data:"))
        except (httpx.HTTPError, ValueError):
            return
        finally:
            reply.close()

    def _answered(self, request: httpx.Request, *, stream: bool = False) -> httpx.Response:
        attempts = count(1)
        while True:
            attempt = next(attempts)
            wait = min(_LONGEST_WAIT, 0.1 * 2 ** min(attempt, 10))
            try:
                reply = self._http.send(request, stream=stream)
                if reply.is_success and _holds(reply, _STREAM if stream else "application/json"):
                    if self._on_trouble and attempt > 1:
                        self._on_trouble(None)
                    return reply
                reply.read()
            except httpx.HTTPError as error:
                trouble, may_pass = click.ClickException(f"No answer from {self.url}: {error}"), False
            else:
                trouble, may_pass = (refused := Refused(reply)), refused.status in (429, 503)
                if refused.code and refused.status < 500 and not may_pass:
                    raise refused
                asked = reply.headers.get("retry-after", "")
                wait = min(int(asked), _LONGEST_WAIT) if asked.isdecimal() else wait
            if self._on_trouble:
                self._on_trouble(trouble.message)
            elif not may_pass or attempt == _ATTEMPTS:
                raise trouble
            time.sleep(wait * random.uniform(1, 1.25))


def _holds(reply: httpx.Response, media_type: str) -> bool:
    """A Wi-Fi's sign-in page, for one, answers 200 for every address."""
    if not reply.headers.get("content-type", "").startswith(media_type):
        return False
    try:
        return media_type == _STREAM or isinstance(json.loads(reply.read()), dict)
    except ValueError:
        return False
