"""The OpenAPI document and its page. Swagger UI comes from a dependency, never from a CDN."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from litestar import Controller, Response
from litestar.params import FromPath

from kiltis_domain.refusal import Refusal
from kiltis_service.codes import ServiceCode
from kiltis_service.http.responses import PublicResponse
from kiltis_service.http.spec import Injected, standalone_get
from kiltis_service.packed import Packed

_PAGE = b"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Kiltis API</title>
<link rel="icon" href="/docs/favicon-32x32.png">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="api"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
"""
_START = (
    b'SwaggerUIBundle({ url: "/openapi.json", dom_id: "#api", validatorUrl: null, deepLinking: true });\n'
)
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
_ASSETS = {
    "start.js": "text/javascript",
    "swagger-ui-bundle.js": "text/javascript",
    "swagger-ui.css": "text/css",
    "favicon-32x32.png": "image/png",
}
_packed = cache(Packed)


class DocsController(Controller):
    @standalone_get("/openapi.json", public="tagged")
    async def get_document(self, api_document: Injected[bytes]) -> Response[bytes]:
        return PublicResponse(_packed(api_document))

    @standalone_get("/docs")
    async def get_docs_page(self) -> Response[bytes]:
        return Response(_PAGE, media_type="text/html", headers={"content-security-policy": _POLICY})

    @standalone_get("/docs/{asset:str}")
    async def get_docs_asset(self, asset: FromPath[str]) -> Response[bytes]:
        if asset not in _ASSETS:
            raise Refusal(ServiceCode.NOT_FOUND, "The docs page has no such file.")
        content = _START if asset == "start.js" else _swagger_file(asset)
        return Response(content, media_type=_ASSETS[asset], headers={"cache-control": "max-age=3600"})


@cache
def _swagger_file(name: str) -> bytes:
    # Found without importing it: only its files are wanted.
    package = find_spec("swagger_ui")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("swagger-ui-py is not installed")
    return (Path(package.origin).parent / "static" / name).read_bytes()
