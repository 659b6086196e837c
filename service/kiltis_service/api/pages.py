"""Where each page is. A page is the same file for every id: its script reads the address."""

from typing import Any

from litestar import Controller, Request, Response
from litestar.datastructures import Headers
from litestar.params import FromPath

from kiltis_service.http.problems import problem_response
from kiltis_service.http.request import Anyone
from kiltis_service.http.spec import standalone_get
from kiltis_service.pages.files import ONE_FILE_PAGE, file_response

PAGES = {
    "/": "lobby.html",
    "/account": "account.html",
    "/matches/{match_id}": "table.html",
    "/matches/{match_id}/replay": "replay.html",
    "/rules/{game}": "rules.html",
    "/score": "score.html",
    "/tournaments": "tournaments.html",
    "/tournaments/{tournament_id}": "tournament.html",
    "/print": "print.html",
}
NOT_FOUND_PAGE = "not-found.html"
_FILES = PAGES | {"/check": ONE_FILE_PAGE, "/favicon.ico": "art/cap.svg"}


class PageController(Controller):
    @standalone_get([path.replace("}", ":str}") for path in _FILES])
    async def get_page(self, request: Anyone) -> Response[bytes]:
        return file_response(request.headers, _FILES[request.scope["path_template"]])

    @standalone_get("/assets/{name:path}")
    async def get_asset(self, request: Anyone, name: FromPath[str]) -> Response[bytes]:
        return file_response(request.headers, name.removeprefix("/"))


def no_such_path(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    """A person who has mistyped an address gets a page, and a program a problem document."""
    # Some HTTP libraries ask for HTML by default, so the API's own paths never give it.
    if request.scope["path"].startswith("/v1") or "text/html" not in request.headers.get("accept", ""):
        return problem_response(request, error)
    page = file_response(Headers(), NOT_FOUND_PAGE)
    page.status_code = 404
    return page
