"""Requests that wait and try again, and that keep a key out of logs, messages and redirects."""

import json
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from hashlib import sha256
from importlib.metadata import version
from time import sleep, time
from typing import Any
from urllib.parse import quote_plus

import httpx

from worthit.errors import WorthitError
from worthit.tables import Progress
from worthit.wording import shorten

WAITS = (1, 2, 4, 8, 16, 32)  # seconds; together they outlast a limit that is counted by the minute
LONGEST_WAIT = 300
TIMEOUT = 60
PASSING = {408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524}
LOGS = ("httpx", "httpcore.http11")  # they record addresses and response headers


@dataclass(frozen=True)
class Fault:
    """An error in the service's own words, and whether waiting may mend it."""

    words: str
    passing: bool = False


class Refused(WorthitError):
    """The service answered, but not with the data, and asking again wouldn't help."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def base_address(address: str, *, keyed: bool) -> httpx.URL:
    try:
        url = httpx.URL(address if "://" in address else f"https://{address}")
    except (httpx.InvalidURL, UnicodeError):
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise WorthitError("That isn't a web address. Write it as https://shop.example.")
    if keyed and url.scheme == "http" and url.host not in ("localhost", "127.0.0.1", "::1"):
        raise WorthitError(f"Anyone on the way to {url.host} could read the key over http. Use https.")
    return url.copy_with(query=None, fragment=None, path=url.path.rstrip("/") + "/")


class Client:
    """`fault` finds a service's errors in its JSON, whatever the HTTP status says."""

    def __init__(self, address: str, fault: Callable[[Any], Fault | None], progress: Progress, key: str = "") -> None:
        self.base = base_address(address, keyed=bool(key))
        self.name = str(self.base.copy_with(userinfo=b"")).rstrip("/")
        self.id = sha256(f"{self.name} {key}".encode()).hexdigest()  # another key is another retailer
        self.pause = 0.0  # seconds before each request
        self.stop: str | None = None  # why no more requests may be made
        self.on_headers: Callable[[httpx.Headers], None] = lambda headers: None  # it may set either of those
        self._fault, self._progress, self._key, self._reached = fault, progress, key, False
        headers = {"User-Agent": f"worthit/{version('worthit')}", "Accept": "application/json"}
        self._http = httpx.Client(headers=headers, timeout=TIMEOUT, follow_redirects=not key)
        for name in LOGS:
            logging.getLogger(name).addFilter(self._mask_record)

    def close(self) -> None:
        self._http.close()
        for name in LOGS:
            logging.getLogger(name).removeFilter(self._mask_record)

    def get(self, path: str, query: Mapping[str, Any]) -> tuple[Any, httpx.Headers]:
        waits = iter(WAITS)
        while True:
            if self.stop:
                raise self._error(self.stop)
            sleep(self.pause)
            asked = 0.0
            try:
                response = self._http.get(self.base.join(path), params=query)
            except httpx.RequestError as error:
                trouble = str(error) or type(error).__name__
                never_reached = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout) and not self._reached
                if never_reached or isinstance(error, httpx.TooManyRedirects | httpx.UnsupportedProtocol):
                    raise self._error(f"can't be reached: {trouble}. Check the address and your connection.") from None
            else:
                self._reached = True
                self.on_headers(response.headers)
                body, fault = self._read(response)
                if not fault:
                    return body, response.headers
                trouble, asked = shorten(self._mask(fault.words), 300).rstrip("."), _asked_wait(response.headers)
                if self.stop:
                    continue
                if not fault.passing:
                    raise Refused(f"{self.name} answered: {trouble}.", response.status_code)
            if asked > LONGEST_WAIT:
                raise self._error(f"asks for a wait of {asked / 60:,.0f} minutes: {trouble}. Try again then.")
            if (wait := next(waits, None)) is None:
                raise self._error(f"failed {len(WAITS) + 1} times in a row: {trouble}. Try again later.")
            self._progress(f"Waiting {max(wait, asked):.0f} s to try again", 0, None)
            sleep(max(wait, asked))

    def _read(self, response: httpx.Response) -> tuple[Any, Fault | None]:
        status, body = response.status_code, None
        if response.next_request:
            place = response.next_request.url.netloc.decode()
            return None, Fault(f"a redirect to {place}, where the key isn't sent. If you trust it, give that address")
        with suppress(ValueError, RecursionError):
            body = json.loads(response.content)
        if fault := self._fault(body):
            return None, Fault(fault.words, fault.passing or status in PASSING)
        if not response.is_success:
            way_out = "" if status in PASSING else ". Check the address, and that its API is open to you"
            return None, Fault(f"HTTP {status} {response.reason_phrase}{way_out}", status in PASSING)
        if body is not None:
            return body, None
        if "json" in response.headers.get("Content-Type", ""):
            return None, Fault("its JSON is broken or cut short", passing=True)
        return None, Fault("a page that isn't JSON. Check the address")

    def _error(self, message: str) -> WorthitError:
        return WorthitError(f"{self.name} {self._mask(message)}")

    def _mask(self, text: str) -> str:
        return text.replace(quote_plus(self._key), "[key]").replace(self._key, "[key]") if self._key else text

    def _mask_record(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self._mask(record.getMessage()), None
        return True


def _asked_wait(headers: httpx.Headers) -> float:
    """Seconds, from a header that holds either seconds or a date."""
    value = headers.get("Retry-After") or headers.get("RateLimit-Retry-After") or "0"
    try:
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time()
    except ValueError:
        return 0
