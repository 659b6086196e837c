"""Every error as an RFC 9457 problem document."""

from http import HTTPStatus
from typing import Any

from litestar import Request, Response
from litestar.exceptions import ClientException, HTTPException, MethodNotAllowedException, NotFoundException
from msgspec import Struct

from kiltis_domain.refusal import Ground, Refusal
from kiltis_domain.remark import FileRemark
from kiltis_infra.errors import DatabaseAway
from kiltis_service.codes import ServiceCode, malformed
from kiltis_service.http.exchange import Exchange
from kiltis_service.logs import logger

PROBLEM_JSON = "application/problem+json"


class Problem(Struct, frozen=True, omit_defaults=True):
    """`code` is stable and `detail` says what to change. `faults` lists each fault of a refused file.

    `fault_details` has them as codes with parameters, and also the fault of JSON that cannot be read.
    `params` has the figures of some refusals, for a client that has words of its own.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    faults: tuple[str, ...] = ()
    fault_details: tuple[FileRemark, ...] = ()
    params: dict[str, int | str] = {}


def problem_response(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    refusal = _as_refusal(error, request)
    ground = refusal.code.ground
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if ground in (Ground.TOO_OFTEN, Ground.UNAVAILABLE):
        headers["retry-after"] = str(refusal.retry_after or 1)
    elif ground == Ground.UNKNOWN_CALLER:
        headers["www-authenticate"] = "Bearer"
    return Response(problem_of(refusal), status_code=int(ground), media_type=PROBLEM_JSON, headers=headers)


def problem_of(refusal: Refusal) -> Problem:
    status = int(refusal.code.ground)
    return Problem(
        "about:blank",
        HTTPStatus(status).phrase,
        status,
        refusal.code.slug,
        refusal.detail,
        refusal.faults,
        refusal.fault_details,
        refusal.params,
    )


def _as_refusal(error: Exception, request: Request[Any, Any, Any]) -> Refusal:
    exchange = Exchange.of(request.scope)
    match error:
        case Refusal():
            return error
        case NotFoundException():
            return Refusal(ServiceCode.NOT_FOUND, "There is no such path. /docs lists them.")
        case MethodNotAllowedException():
            return Refusal(ServiceCode.METHOD_NOT_ALLOWED, f"This path does not take {request.method}.")
        case ClientException():
            return malformed(f"{error.detail}.")
        case DatabaseAway():
            exchange.logged["cause"] = str(error)
            advice = "A command may have taken effect: retry with the same Idempotency-Key."
            return Refusal(ServiceCode.DATABASE_UNAVAILABLE, f"The database is away. {advice}", retry_after=1)
    if exchange.blamed:
        return exchange.blamed
    logger.error("request failed", request_id=exchange.id, exc_info=error)
    detail = f"The service failed. Tell its operator the id {exchange.id}."
    return Refusal(ServiceCode.INTERNAL_ERROR, detail, params={"request_id": exchange.id})
