"""Finds the programs that tests need. `make test` runs this file first, to install Debian's if it can."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

MAC_BROWSERS = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", *MAC_BROWSERS)
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *names))), None)


def postgresql():
    """The folder that holds initdb."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


def caddy():
    return shutil.which("caddy")


def pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


def firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def webkit():
    """Its driver, which finds the browser."""
    return shutil.which("WebKitWebDriver")


def xvfb():
    """WebKit has no headless mode."""
    return shutil.which("Xvfb")


PACKAGES = {
    chromium: "chromium",
    postgresql: "postgresql",
    caddy: "caddy",
    pgbouncer: "pgbouncer",
    firefox: "firefox-esr",
    webkit: "webkit2gtk-driver",
    xvfb: "xvfb",
}


def require(find):
    """The program, or else a visible skip. CI never skips."""
    import pytest

    if found := find():
        return found
    give_up = pytest.fail if os.environ.get("CI") or find is chromium else pytest.skip
    return give_up(f"{find.__name__} is not installed: sudo apt-get install {PACKAGES[find]}")


def install():
    missing = [package for find, package in PACKAGES.items() if not find()]
    if missing and shutil.which("apt-get"):
        as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
        apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        if not as_root or shutil.which("sudo"):
            subprocess.run([*apt, "update"], check=False)
            for package in missing:
                subprocess.run([*apt, "install", "--yes", package], check=False)
    if not chromium():
        sys.exit(
            "The browser tests need Chromium or Chrome. Run `sudo apt-get install chromium` "
            "(on macOS, `brew install --cask google-chrome`), or set CHROMIUM to the program's path."
        )


if __name__ == "__main__":
    install()
