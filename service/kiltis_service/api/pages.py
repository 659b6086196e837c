"""Where each page is. A page is the same file for every id: its script reads the address."""

from litestar import Controller, Response
from litestar.params import FromPath

from kiltis_service.http.request import Anyone
from kiltis_service.http.spec import standalone_get
from kiltis_service.pages.files import file_response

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
_FILES = PAGES | {"/favicon.ico": "art/cap.svg"}


class PageController(Controller):
    @standalone_get([path.replace("}", ":str}") for path in _FILES])
    async def get_page(self, request: Anyone) -> Response[bytes]:
        return file_response(request.headers, _FILES[request.scope["path_template"]])

    @standalone_get("/assets/{name:path}")
    async def get_asset(self, request: Anyone, name: FromPath[str]) -> Response[bytes]:
        return file_response(request.headers, name.removeprefix("/"))
