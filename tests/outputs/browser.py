"""A real browser, driven by Selenium, with the few words that the report's tests need."""

import csv
import io
import os
import shutil
import time

import pytest
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

DESKTOP, PHONE = (1366, 900), (375, 700)
_PATIENCE = 30
_PROGRAMS = {
    "chromium": (("chromium", "chromium-browser", "google-chrome"), "chromedriver"),
    "firefox": (("firefox-esr", "firefox"), "geckodriver"),
}
NAMES = tuple(_PROGRAMS)
_QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")


def _start(name, downloads):
    """Both programs are named, so that Selenium downloads neither."""
    names, driver_name = _PROGRAMS[name]
    program, driver = next(filter(None, map(shutil.which, names)), None), shutil.which(driver_name)
    if not program or not driver:
        (pytest.fail if os.environ.get("COMMFIND_NEEDS_BROWSERS") else pytest.skip)(
            f"{name} or {driver_name} is not on the PATH"
        )
    options = webdriver.ChromeOptions() if name == "chromium" else webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("--headless")
    if name == "firefox":
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        return webdriver.Firefox(options, webdriver.FirefoxService(driver))
    for feature in _QUIET:
        options.add_argument(f"--disable-{feature}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def eventually(check):
    """What `check` returns, as soon as it stops failing. Pages unpack their data before they change."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            return check()
        except AssertionError, NoSuchElementException, StaleElementReferenceException:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.03)


class Browser:
    def __init__(self, name, downloads):
        self.driver, self.downloads, self.errors = _start(name, downloads), downloads, []
        self.driver.script.add_javascript_error_handler(lambda entry: self.errors.append(entry.text))

    def open(self, url, size=DESKTOP):
        """Load the page afresh, as a pasted address does."""
        self.driver.get("about:blank")
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=viewport)
        self.driver.get(url)
        self.settle()

    def go(self, address):
        self.run("document.getElementById('report').ariaBusy = 'true'; location.hash = arguments[0]", f"#/{address}")
        self.settle()

    def settle(self):
        """Wait until the page and its pictures are drawn."""
        self.find("#report[aria-busy=false]")
        self.expect("canvas:not([width])", [])

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return eventually(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def texts(self, selector):
        found = self.run("return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)", selector)
        return [" ".join(text.split()) for text in found]

    def expect(self, selector, wanted):
        """A list must equal the texts of the elements. A string must occur in them."""

        def check():
            found = self.texts(selector)
            assert wanted == found if isinstance(wanted, list) else wanted in " ".join(found), (wanted, found)

        eventually(check)

    def control(self, within, text):
        """The link or button with this text or label."""
        script = """return [...document.querySelectorAll(`${arguments[0]} :is(a, button)`)]
            .find((one) => [one.textContent.trim(), one.ariaLabel].includes(arguments[1]))"""

        def check():
            assert (found := self.run(script, within, text)), f"{within} has no {text!r}"
            return found

        return eventually(check)

    def click(self, within, text):
        self.control(within, text).click()

    def choose(self, within, value):
        Select(self.find(f"{within} select")).select_by_value(value)

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def download(self, within, text):
        """The name and the content of the file that a click saves."""
        self.click(within, text)

        def check():
            found = list(self.downloads.iterdir())
            assert [path.suffix in (".csv", ".png") and path.stat().st_size > 0 for path in found] == [True]
            return found[0]

        path = eventually(check)
        content = path.read_bytes()
        path.unlink()
        return path.name, content

    def csv(self, within):
        name, content = self.download(within, "Download CSV")
        assert content.startswith(b"\xef\xbb\xbf")
        return name, list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
