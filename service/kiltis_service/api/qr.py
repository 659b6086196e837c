"""QR codes, for sharing a table or an invitation."""

import asyncio
import io
from typing import Annotated

import segno
from litestar import Controller, Response, post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from kiltis_service.codes import ServiceCode
from kiltis_service.http.request import Anyone
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.limits import Limits

SVG = "image/svg+xml"


class NewQrCode(Struct, frozen=True, forbid_unknown_fields=True):
    text: Annotated[str, Meta(min_length=1, max_length=400, examples=["https://example.org/matches/m_1"])]


class QrController(Controller):
    tags = ("system",)

    @post("/v1/qr", status_code=200, opt=Spec(produces={SVG: str}, codes=[ServiceCode.RATE_LIMITED]))
    async def draw_qr_code(
        self, request: Anyone, limits: Injected[Limits], data: JSONBody[NewQrCode]
    ) -> Response[bytes]:
        """Draw text as a QR code: an SVG image, black on white, that scales to any size.

        Nothing is stored. It is a POST so that an invitation or an unlisted match's link stays out of URLs.
        """
        limits.creations.spend(request.account or request.address)
        return Response(await asyncio.to_thread(_drawn, data.text), media_type=SVG)


def _drawn(text: str) -> bytes:
    image = io.BytesIO()
    code = segno.make_qr(text, error="m", encoding="utf-8")
    code.save(image, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return image.getvalue()
