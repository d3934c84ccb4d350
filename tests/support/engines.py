"""Chromium, Firefox and WebKit behind the same few verbs, each with real mouse and keyboard input.

Playwright drives only its own builds of Firefox and WebKit, so Debian's are driven by WebDriver.
"""

import json
import os
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from tests.support import browser, programs

KEYS = {"Space": Keys.SPACE, "Enter": Keys.ENTER, "ArrowLeft": Keys.LEFT, "ArrowRight": Keys.RIGHT}


def until(condition, what):
    """An error counts as "not yet", since a page may be replaced in mid-question."""
    return WebDriverWait(None, 60, 0.02, [WebDriverException]).until(lambda _: condition(), what)


class Playwright:
    def __init__(self, page):
        self.page, self.go, self.reload = page, page.goto, page.reload
        self.run, self.click, self.key = page.evaluate, page.click, page.keyboard.press

    def wait(self, expression):
        self.page.wait_for_function(f"() => {expression}")

    def type(self, selector, text):
        self.page.locator(selector).press_sequentially(text)

    def open_sized(self, url, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.go(url)


class WebDriver:
    def __init__(self, driver):
        self.driver, self.go, self.reload = driver, driver.get, driver.refresh

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def wait(self, expression):
        until(lambda: self.run(f"Boolean({expression})"), expression)

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def key(self, name):
        ActionChains(self.driver).send_keys(KEYS[name]).perform()

    def type(self, selector, text):
        self.driver.find_element("css selector", selector).send_keys(text)

    def open_sized(self, url, width, height):
        """In a frame, because these windows cannot be made as small as a phone."""
        self.go(urljoin(url, "/static/study.css"))  # of the same origin, with no policy against frames
        frame = f'<iframe src="{url}" width="{width}" height="{height}"></iframe>'
        self.run(f"document.body.innerHTML = {json.dumps(frame)}")
        self.driver.switch_to.frame(0)


class Marionette:
    """Passes Selenium's commands to Firefox's own port, since Debian has no geckodriver to do that."""

    def __init__(self, stream):
        self.stream = stream
        self._receive()

    def execute(self, command, parameters):
        name = {
            "newSession": "NewSession",
            "get": "Navigate",
            "refresh": "Refresh",
            "w3cExecuteScript": "ExecuteScript",
            "findElement": "FindElement",
            "clickElement": "ElementClick",
            "sendKeysToElement": "ElementSendKeys",
            "actions": "PerformActions",
            "switchToFrame": "SwitchToFrame",
        }[command]
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._receive()
        if error:
            raise WebDriverException(error["message"])
        return result if "value" in result else {"value": result}

    def _receive(self):
        length = int(b"".join(iter(lambda: self.stream.read(1) or b":", b":")))
        return json.loads(self.stream.read(length))


@contextmanager
def _process(*command, stdout=subprocess.DEVNULL, env=None):
    with subprocess.Popen(command, stdout=stdout, env=env, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def chromium():
    with browser.chromium(*browser.LEAN) as started:
        yield Playwright(started.new_page())


@contextmanager
def firefox():
    program = programs.require(programs.firefox)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text('user_pref("marionette.port", 0);')
        port = Path(profile, "MarionetteActivePort")
        offline = os.environ | {"HOME": profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
        with _process(program, "--headless", "--marionette", "--profile", profile, env=offline):
            address = "127.0.0.1", int(until(lambda: port.exists() and port.read_text(), "Firefox"))
            with socket.create_connection(address, 120) as link, link.makefile("rwb") as stream:
                yield WebDriver(webdriver.Remote(Marionette(stream), options=webdriver.FirefoxOptions()))


@contextmanager
def webkit():
    program, screen = programs.require(programs.webkit), programs.require(programs.xvfb)
    with _process(screen, "-displayfd", "1", "-screen", "0", "1280x900x24", stdout=subprocess.PIPE) as xvfb:
        display = {"DISPLAY": f":{int(xvfb.stdout.readline())}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with webdriver.WebKitGTK(service=Service(program, env=os.environ | display)) as driver:
            yield WebDriver(driver)
