"""Slows the guessing of the password, and locks nobody out.

Passwords are checked one at a time, in order of arrival, beside the requests of participants. A browser that
has logged in before stands in a line of its own, so strangers cannot even keep it waiting. Nothing here
reads the clock or an address.
"""

import sys
import time
from concurrent import futures
from threading import BoundedSemaphore

from werkzeug.exceptions import TooManyRequests
from werkzeug.security import check_password_hash

REST_S = 0.2


class Line:
    def __init__(self) -> None:
        monkey = sys.modules.get("gevent.monkey")
        if monkey and monkey.is_module_patched("threading"):
            # A real thread, since a hash in a greenlet would hold up every answer. Waiting costs nothing.
            from gevent.threadpool import ThreadPoolExecutor

            self._checker, places = ThreadPoolExecutor(1), 200
        else:
            # Whoever waits holds one of the server's few threads.
            self._checker, places = futures.ThreadPoolExecutor(1), 4
        self._places = BoundedSemaphore(places)

    def is_right(self, password_hash: str, guess: str) -> bool:
        if not self._places.acquire(blocking=False):
            raise TooManyRequests("Many passwords are being tried just now. Try again in a moment.")
        try:
            return self._checker.submit(_check, password_hash, guess).result()
        finally:
            self._places.release()


def _check(password_hash: str, guess: str) -> bool:
    if check_password_hash(password_hash, guess):
        return True
    time.sleep(REST_S)
    return False
