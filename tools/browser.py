# SPDX-License-Identifier: MIT
"""Drives headless Chromium through its DevTools pipe, with real keys, clicks and history.

The tests of the HTML report and bench/page.py use it. The browser reaches no network.
"""

from __future__ import annotations

import base64
import json
import shutil
import socket
import subprocess
import tempfile
from typing import Any

SECONDS = 120

OPTIONS = [
    *("--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-extensions"),
    *("--disable-smooth-scrolling", "--host-resolver-rules=MAP * ~NOTFOUND"),
    "--remote-debugging-pipe",
]

KEY_CODES = {
    **{"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36},
    **{"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40},
}
SHIFT = 8


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


class Browser:
    """One tab. `errors` collects what the page throws and does not catch."""

    def __init__(self, program: str) -> None:
        self.errors: list[str] = []
        self._profile = tempfile.mkdtemp(prefix="leapfrog-browser-")
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(SECONDS)
        self._received = b""
        self._events: set[str] = set()
        self._last_id = 0
        self._session: dict[str, str] = {}

        # Chromium reads its commands from descriptor 3, and answers on 4.
        with theirs:
            self._process = subprocess.Popen(
                ["sh", "-c", 'exec "$@" 3<&0 4<&0 </dev/null', "sh", program, *OPTIONS]
                + [f"--user-data-dir={self._profile}", "about:blank"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        self.call("Page.enable")
        self.call("Runtime.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(1280, 900)

    def close(self) -> None:
        """Chromium ends when its pipe does."""
        self._socket.close()
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        shutil.rmtree(self._profile, ignore_errors=True)

    def _receive(self) -> Any:
        while b"\0" not in self._received:
            if not (more := self._socket.recv(1 << 20)):
                raise RuntimeError("Chromium has ended")
            self._received += more
        text, _, self._received = self._received.partition(b"\0")

        message = json.loads(text)
        self._events.add(message.get("method"))
        if message.get("method") == "Runtime.exceptionThrown":
            self.errors.append(describe(message["params"]["exceptionDetails"]))
        return message

    def call(self, method: str, **parameters: Any) -> Any:
        self._last_id += 1
        request = {"id": self._last_id, "method": method, "params": parameters, **self._session}
        self._socket.sendall(json.dumps(request).encode() + b"\0")
        while (answer := self._receive()).get("id") != self._last_id:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def evaluate(self, expression: str) -> Any:
        """Waits for a promise."""
        answer = self.call(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(describe(answer["exceptionDetails"]))
        return answer["result"].get("value")

    def open(self, url: str) -> None:
        """Loads the page anew, even if only its fragment differs."""
        for step in "about:blank", url:
            self._events.clear()
            self.call("Page.navigate", url=step)
            while "Page.loadEventFired" not in self._events:
                self._receive()

    def wait_while_busy(self) -> None:
        """Until no element of the page says that it is being updated."""
        self.evaluate(
            "new Promise(function check(end) {"
            " document.querySelector('[aria-busy=true]') ? setTimeout(check, 2, end) : end(); })"
        )

    def wait_for_paint(self) -> None:
        self.evaluate("new Promise((end) => requestAnimationFrame(() => setTimeout(end)))")

    def resize(self, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def press(self, key: str) -> None:
        """A character, or a name such as Enter or Shift+Tab."""
        name = key.removeprefix("Shift+")
        event = {"key": name, "modifiers": SHIFT * (name != key)}
        event["windowsVirtualKeyCode"] = KEY_CODES.get(name, 32 * (name == " "))
        text = "\r" if name == "Enter" else name * (len(name) == 1)
        self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
        self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def point(self, x: float, y: float) -> None:
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def click(self, x: float, y: float) -> None:
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def go(self, step: int) -> None:
        """Back for -1 and Forward for 1, within one page."""
        self.evaluate(
            "new Promise((end) => {"
            f" addEventListener('popstate', () => end(), {{once: true}}); history.go({step}); }})"
        )

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])


def describe(thrown: Any) -> str:
    return str(thrown.get("exception", {}).get("description", thrown["text"]))
