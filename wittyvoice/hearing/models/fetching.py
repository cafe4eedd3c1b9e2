"""Fetches part of a file over a connection that may be poor, or that a school's filter stands in."""

import time
from collections.abc import Iterator

import requests
import truststore
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr

_CONNECT_S, _STALL_S = 5, 30
_PAUSES_S = (0, 2, 4, 8)  # after a break, before each try to go on from there
_WHEN_BUSY = Retry(
    connect=0,  # whoever is offline is told at once
    read=0,
    other=0,
    status=3,
    status_forcelist=(429, 500, 502, 503, 504),
    backoff_factor=0.5,
    retry_after_max=10,
    raise_on_status=False,
)


def fetch(url: str, part: range) -> Iterator[bytes]:
    """These bytes of the file, or fewer if it is shorter. Raises WittyError with the reason."""
    position = part.start
    pauses_s: Iterator[float] = iter(())
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=_WHEN_BUSY))
        while position < part.stop:
            try:
                for chunk in _request(session, url, range(position, part.stop)):
                    if chunk:
                        position, pauses_s = position + len(chunk), iter(_PAUSES_S)
                    yield chunk
                return
            except requests.RequestException as error:
                if (pause_s := next(pauses_s, None)) is None:
                    raise WittyError(_reason(error)) from error
                time.sleep(pause_s)


def _request(session: requests.Session, url: str, part: range) -> Iterator[bytes]:
    headers = {"Range": f"bytes={part.start}-{part.stop - 1}", "Accept-Encoding": "identity"}
    truststore.inject_into_ssl()  # a filter or virus scanner has a certificate that only the system knows
    try:
        response = session.get(url, headers=headers, stream=True, timeout=(_CONNECT_S, _STALL_S))
    finally:
        truststore.extract_from_ssl()
    with response:
        response.raise_for_status()
        # A proxy may send the whole file. What comes before the part gives empty chunks, so one can cancel.
        position = part.start if response.status_code == requests.codes.partial_content else 0
        for chunk in response.iter_content(1 << 16):
            yield chunk[max(0, part.start - position) : part.stop - position]
            position += len(chunk)
            if position >= part.stop:
                return


def _reason(error: requests.RequestException) -> str:
    if isinstance(error, requests.exceptions.SSLError):
        return tr(
            "the server's certificate is not trusted; check this computer's date, or try another network"
        )
    if (response := error.response) is not None:
        return tr("the server answered with error {status}; try again later", status=response.status_code)
    return tr("the server cannot be reached, or broke off; check the connection and try again")
