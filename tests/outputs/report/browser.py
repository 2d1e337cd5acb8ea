"""A real browser, driven by Selenium, with the few words that the report's tests need."""

import csv
import io
import os
import re
import shutil
import time

import pytest
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

DESKTOP, PHONE, PAPER = 1366, 375, 700
PROGRAMS = {
    "chromium": (("chromium", "chromium-browser", "google-chrome"), "chromedriver"),
    "firefox": (("firefox-esr", "firefox"), "geckodriver"),
}
_PATIENCE = 20
_QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")


def needed(found, what):
    """A test is skipped where its tool is missing. CI sets the variable, so that nothing is skipped unseen."""
    if not found:
        (pytest.fail if os.environ.get("COMMFIND_NEEDS_BROWSERS") else pytest.skip)(f"{what} is not installed")
    return found


def _start(name, downloads):
    """Both programs are named, so that Selenium downloads neither."""
    names, driver_name = PROGRAMS[name]
    program = needed(next(filter(None, map(shutil.which, names)), None), name)
    driver = needed(shutil.which(driver_name), driver_name)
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
    saving = {"download.default_directory": str(downloads)}
    options.add_experimental_option("prefs", saving | {"profile.default_content_setting_values.automatic_downloads": 1})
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
            time.sleep(0.05)


def cells(name, within="main"):
    """The selector of a table's column."""
    return f'{within} td[data-name="{name}"]'


class Browser:
    def __init__(self, name, downloads):
        self.driver, self.downloads, self.errors = _start(name, downloads), downloads, []
        self.driver.script.add_javascript_error_handler(lambda entry: self.errors.append(entry.text))

    def open(self, report, address="", width=DESKTOP):
        """Load the page afresh, as a pasted address does."""
        self.driver.get("about:blank")
        viewport = {"width": width, "height": 800}
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=viewport)
        self.driver.get(f"{report}#/{address}")
        self.settle()

    def go(self, address):
        """Change to another page of the open report."""
        script = """return location.hash !== arguments[0] && new Promise((done) => {
            addEventListener("hashchange", () => done(), { once: true });
            location.hash = arguments[0];
        })"""
        self.run(script, f"#/{address}")
        self.settle()

    def settle(self):
        """Wait until the page and its pictures are drawn."""
        self.find("#report[aria-busy=false]:not(:has(canvas:not([width])))")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return eventually(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def values(self, selector, attribute):
        script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.getAttribute(arguments[1]))"
        return self.run(script, selector, attribute)

    def texts(self, selector):
        found = self.run("return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)", selector)
        return [text.strip() for text in found]

    def facts(self):
        """The figures at the top of a page, by name."""
        return dict(zip(self.texts(".facts dt"), self.texts(".facts b"), strict=True))

    def expect(self, selector, wanted):
        """A list must equal the texts of the elements. A string must occur in them."""

        def check():
            found = self.texts(selector)
            assert wanted == found if isinstance(wanted, list) else wanted in " ".join(found), (wanted, found)

        eventually(check)

    def expect_address(self, pattern):
        def check():
            assert re.search(pattern, self.address()), self.address()

        eventually(check)

    def address(self):
        return self.run("return location.hash.slice(2)")

    def control(self, within, text):
        """The link or button with this text or label."""
        script = """return [...document.querySelectorAll(`${arguments[0]} :is(a, button)`)]
            .find((one) => [one.textContent.trim(), one.ariaLabel].includes(arguments[1]))"""

        def check():
            found = self.run(script, within, text)
            assert found, f"{within} has no {text!r}"
            return found

        return eventually(check)

    def click(self, within, text):
        self.control(within, text).click()

    def choose(self, name, value):
        Select(self.find(f'select[name="{name}"]')).select_by_value(value)

    def search(self, query):
        self.run("arguments[0].select()", box := self.find("#search"))
        box.send_keys(query)

    def focus(self, selector):
        self.run("arguments[0].focus()", self.find(selector))

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def point(self, selector, x, y, device="mouse"):
        """Click or `touch` this far from the element's middle."""
        self.run("arguments[0].scrollIntoView({ block: 'center' })", element := self.find(selector))
        actions = ActionChains(self.driver, duration=0, devices=[PointerInput(device, device)])
        actions.move_to_element_with_offset(element, x, y).click().perform()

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
        _, content = self.download(within, "Download CSV")
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
