"""One page of works from the OpenAlex API, with its retries and limits. The key never leaves this file."""

import logging
import threading
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote_plus

import httpx
import tenacity

from commfind import __version__
from commfind.errors import CommfindError

PAGE_SIZE = 100
"""The most works on a page, and the most values in a filter."""
_LONGEST_URL = 4094
_CURSOR_ROOM = 300
_LONGEST_WAIT = 120
_ATTEMPTS = 7

Parameters = dict[str, str | int]
Work = dict[str, Any]


@dataclass(frozen=True)
class Page:
    works: list[Work]
    total: int
    next_cursor: str | None
    daily_credits: int | None


class ApiError(CommfindError):
    """A request that cannot succeed now."""


class _TryAgain(Exception):
    def __init__(self, reason: str, seconds: int | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


def credits_for(parameters: Parameters) -> int:
    """What a request takes from the daily budget."""
    return 10 if "search" in parameters else 1


class Api:
    """A connection that several threads can share."""

    def __init__(self, url: str, key: str) -> None:
        self._url, self._key = f"{url.rstrip('/')}/works", key.strip()
        self._client = httpx.Client(timeout=60, headers={"User-Agent": f"commfind/{__version__}"})
        self._closed = threading.Event()
        logging.getLogger("httpx").addFilter(self._without_key)

    def close(self) -> None:
        self._closed.set()
        self._client.close()

    def page(self, parameters: Parameters) -> Page:
        """Wait out rate limits and passing faults. A spent budget or a refused request is an `ApiError`."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_TryAgain),
            wait=_pause,
            stop=tenacity.stop_after_attempt(_ATTEMPTS) | tenacity.stop_when_event_set(self._closed),
            sleep=self._sleep,
            reraise=True,
        )
        try:
            return retrying(self._request, parameters)
        except _TryAgain as fault:
            reason = self._redact(str(fault))
            raise ApiError(f"OpenAlex failed {_ATTEMPTS} times in a row ({reason}). Try again later.") from None

    def _request(self, parameters: Parameters) -> Page:
        query = {"per_page": PAGE_SIZE, **parameters, **({"api_key": self._key} if self._key else {})}
        try:
            request = self._client.build_request("GET", self._url, params=query)
            if "search" in query and query.get("cursor", "*") == "*":
                _check_length(len(str(request.url)) + _CURSOR_ROOM)
            response = self._client.send(request)
        except httpx.UnsupportedProtocol, httpx.InvalidURL:
            raise ApiError(f"--api-url must be an http or https address, but gives {self._url}.") from None
        except httpx.RequestError as error:
            raise _TryAgain(f"{type(error).__name__}: {error}") from None
        if response.status_code != 200:
            raise self._failure(response, credits_for(parameters))
        try:
            body = response.json()
            meta = body["meta"]
            return Page(body["results"], meta["count"], meta.get("next_cursor"), _header(response, "X-RateLimit-Limit"))
        except ValueError, KeyError, TypeError:
            raise _TryAgain("its answer is not a list of works") from None

    def _failure(self, response: httpx.Response, cost: int) -> Exception:
        status, wait = response.status_code, _header(response, "Retry-After")
        said = f"HTTP {status}: {' '.join(self._redact(response.text).split())[:300]}"
        left = _header(response, "X-RateLimit-Remaining")
        # The status is the same for too many requests a second and for a spent budget.
        spent = (left is not None and left < cost) if wait is None else wait > _LONGEST_WAIT
        if status == 429 and spent:
            seconds = wait or _header(response, "X-RateLimit-Reset")
            hours = f", in {seconds / 3600:.1f} hours" if seconds else ""
            more = "" if self._key else " A free key in OPENALEX_API_KEY gives a larger one."
            return ApiError(f"Today's OpenAlex budget is spent. It renews at midnight UTC{hours}.{more}")
        if status in (403, 408, 429) or status >= 500:
            return _TryAgain(said, wait)
        fix = "Set OPENALEX_API_KEY to a valid key." if status == 401 else "Check the options."
        return ApiError(f"OpenAlex refused the request ({said}). {fix}")

    def _sleep(self, seconds: float) -> None:
        self._closed.wait(seconds)

    def _redact(self, text: str) -> str:
        return text.replace(self._key, "KEY").replace(quote_plus(self._key), "KEY") if self._key else text

    def _without_key(self, record: logging.LogRecord) -> bool:
        """httpx logs each URL, and the key is part of it."""
        record.msg, record.args = self._redact(record.getMessage()), ()
        return True


def _check_length(length: int) -> None:
    if length > _LONGEST_URL:
        raise ApiError(f"--search is too long for OpenAlex. Shorten it by {length - _LONGEST_URL:,} characters.")


def _pause(state: tenacity.RetryCallState) -> float:
    """As long as the server asks, or else 1, 2, 4 ... seconds."""
    asked = getattr(state.outcome and state.outcome.exception(), "seconds", None)
    return 2 ** (state.attempt_number - 1) if asked is None else min(asked, _LONGEST_WAIT)


def _header(response: httpx.Response, name: str) -> int | None:
    value = response.headers.get(name, "")
    return int(value) if value.isdecimal() else None
