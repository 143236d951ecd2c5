"""Every failure, as a code and a reason that a player can read."""

from http import HTTPStatus

import structlog
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from enfilade.api.limits import TooMuch
from enfilade.engine.errors import Refusal
from enfilade.rooms import metrics
from enfilade.store.interface import Unavailable
from enfilade_protocol.codec import Malformed
from enfilade_protocol.lobby import Problem
from enfilade_protocol.messages import RefusalCode

STATUSES: dict[RefusalCode, HTTPStatus] = {
    "malformed": HTTPStatus.BAD_REQUEST,
    "forbidden": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "stale": HTTPStatus.CONFLICT,
    "illegal": HTTPStatus.UNPROCESSABLE_ENTITY,
    "try_again": HTTPStatus.SERVICE_UNAVAILABLE,
}

FAILURES = Refusal, Unavailable, HTTPException, RequestValidationError, Exception

log = structlog.get_logger()


def diagnose(error: Exception) -> tuple[int, Problem]:
    """The HTTP status and the problem to report. The error is counted and, if ours, logged."""
    status: int | None = None
    match error:
        case Refusal():
            problem = Problem(code=error.code, reason=error.reason)
            status = HTTPStatus.TOO_MANY_REQUESTS if isinstance(error, TooMuch) else None
        case Malformed():
            problem = Problem(code="malformed", reason=str(error))
        case RequestValidationError():
            fault = error.errors()[0]
            problem = Problem(code="malformed", reason=f"{fault['loc'][-1]}: {fault['msg']}")
        case Unavailable():
            problem = Problem(code="try_again", reason="The database is away. Try again shortly.")
        case HTTPException(status_code=status, detail=reason):
            missing = status == HTTPStatus.NOT_FOUND
            problem = Problem(code="not_found" if missing else "malformed", reason=reason)
        case _:
            log.error("request_failed", exc_info=error)
            problem = Problem(code="illegal", reason="The server met a fault, and did nothing.")
            status = HTTPStatus.INTERNAL_SERVER_ERROR
    metrics.REFUSALS.labels(problem.code).inc()
    return status or STATUSES[problem.code], problem


async def report(_: Request, error: Exception) -> Response:
    status, problem = diagnose(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    return JSONResponse(problem.model_dump(), status, headers)
