"""Driving an exported web page in Chromium, as a student would."""

import os
import shutil

import numpy as np
from selenium import webdriver

_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
_KEY_CODES = {"Enter": 13, "Tab": 9, "Escape": 27}
_SHIFT = 8
DESKTOP, PHONE = (1000, 640), (390, 750)


def open_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*_FLAGS, "--no-sandbox") if is_root else _FLAGS:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


class Student:
    """Points with a mouse, or with a finger on a phone. Places are in the data's units."""

    def __init__(self, driver, path, fragment="", size=DESKTOP, density=1):
        self.driver, self.is_phone = driver, size == PHONE
        screen = {"width": size[0], "height": size[1], "deviceScaleFactor": density}
        self._send("Emulation.setDeviceMetricsOverride", mobile=self.is_phone, **screen)
        self._send("Emulation.setTouchEmulationEnabled", enabled=self.is_phone)
        # Without a new query, an address that differs only in its fragment would not be loaded.
        driver.get(f"{path.as_uri()}?{os.urandom(4).hex()}{fragment}")

    def run(self, script, *arguments):
        """Run a script once the page has drawn what it has been asked to."""
        waiting = "await new Promise(requestAnimationFrame);"
        return self.driver.execute_script(waiting + script, *arguments)

    def texts(self, selector):
        """Return the texts of the elements that are displayed."""
        return self.run(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter(e => e.getClientRects().length && e.textContent).map(e => e.textContent)",
            selector,
        )

    def pane(self, model):
        """Return a pane's box in pixels, and its range."""
        box, limits = self.driver.execute_script(
            "const pane = document.querySelector(`[data-model=${arguments[0]}]`);"
            "const {x, y, width, height} = pane.getBoundingClientRect();"
            "return [[x, y, width, height], pane.dataset.range]",
            model,
        )
        return np.array(box, float), np.array(limits.split(" "), float)

    def pixels(self, model, *places):
        box, (left, right, bottom, top) = self.pane(model)
        return box[:2] + (np.array(places) - (left, top)) / (right - left, bottom - top) * box[2:]

    def readings(self):
        """Return where the student points, and each model's posteriors with all their digits."""
        place, posteriors = self.run(
            "const outputs = [...document.querySelectorAll('output')];"
            "return [outputs[0].dataset.at, outputs.map(output =>"
            "  [output.dataset.for, [...output.children].map(value => value.value)])]"
        )
        return np.array(place.split(), float), {k: np.array(v, float) for k, v in posteriors}

    @property
    def place(self):
        return self.readings()[0]

    def point_at(self, model, place):
        self._mouse("mouseMoved", *self.pixels(model, place), button="none")

    def click(self, model, place, button="left"):
        self.stroke(self.pixels(model, place), button)

    def drag(self, model, start, end):
        """Drag, and return the shift as the page saw it, which is rounded to its pixels."""
        first, last = self.pixels(model, start, end)
        self.press(first)
        before = self.place
        self.move(last)
        after = self.place
        self.release(last)
        return after - before

    def stroke(self, pixels, button="left"):
        self.press(pixels[0], button)
        for pixel in pixels[1:]:
            self.move(pixel)
        self.release(pixels[-1], button)

    def use(self, selector, across=0.5):
        """Click a control, this share of the way across it."""
        pixel = self.driver.execute_script(
            "const control = document.querySelector(arguments[0]);"
            "control.scrollIntoView({block: 'nearest'});"
            "const {x, y, width, height} = control.getBoundingClientRect();"
            "return [x + arguments[1] * width, y + height / 2]",
            selector,
            across,
        )
        self.stroke([pixel])

    def press(self, pixel, button="left"):
        if self.is_phone:
            self._touch("touchStart", pixel)
        else:
            self._mouse("mousePressed", pixel, button=button, clickCount=1)

    def move(self, pixel):
        if self.is_phone:
            self._touch("touchMove", pixel)
        else:
            self._mouse("mouseMoved", pixel, button="left", buttons=1)

    def release(self, pixel, button="left"):
        if self.is_phone:
            self._touch("touchEnd")
        else:
            self._mouse("mouseReleased", pixel, button=button, clickCount=1)

    def type(self, *keys, shift=False):
        for key in keys:
            details = {"key": key, "windowsVirtualKeyCode": _KEY_CODES.get(key, 0)}
            self._send(
                "Input.dispatchKeyEvent",
                type="keyDown",
                modifiers=_SHIFT if shift else 0,
                **details,
            )

    def _mouse(self, kind, pixel, **details):
        x, y = map(float, pixel)
        self._send("Input.dispatchMouseEvent", type=kind, x=x, y=y, **details)

    def _touch(self, kind, *pixels):
        fingers = [{"x": float(x), "y": float(y)} for x, y in pixels]
        self._send("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)

    def _send(self, command, **parameters):
        self.driver.execute_cdp_cmd(command, parameters)
