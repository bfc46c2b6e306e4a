"""A studio in a folder of its own, and a headless Chromium that uses it."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService

ROOT = Path(__file__).resolve().parents[2]
IS_FIREFOX = os.environ.get("INKFIELD_BROWSER") == "firefox"
IS_AT_REST = """
Promise.all([import("./doc.js"), import("./changes.js")]).then(([{ keysMatch }, { isChanging }]) =>
  arguments[0](keysMatch() && !isChanging()));
"""


def wait_for(condition, seconds=90):
    """Returns the first true result. The page may rebuild an element while it is looked at."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if result := condition():
                return result
        except WebDriverException:
            if time.monotonic() > deadline:
                raise
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)


class Firefox(webdriver.Firefox):
    def execute_async_script(self, script, *arguments):
        """This driver's own import() would give fresh copies of the page's modules."""
        self.script.execute("() => { window.importOwn = (to) => import(new URL(to, location)); }")
        return super().execute_async_script(
            script.replace("import(", "window.importOwn("), *arguments)


def new_firefox():
    options = webdriver.FirefoxOptions()
    options.enable_bidi = True
    # conda-forge's `firefox` is a script, which the driver does not take for a browser.
    programs = Path(shutil.which("firefox")).parent
    options.binary_location = str(programs / "FirefoxApp/firefox")
    # Its pages can otherwise read only the system's fonts, and there may be none.
    options.set_preference("security.sandbox.content.read_path_whitelist",
                           f"{programs.parent}/fonts/")
    for flag in ("-headless", "--width=1440", "--height=1000"):
        options.add_argument(flag)
    environment = {**os.environ, "LD_LIBRARY_PATH": str(programs.parent / "lib")}
    service = FirefoxService(shutil.which("geckodriver"), env=environment)
    return Firefox(service=service, options=options)


def new_browser():
    if IS_FIREFOX:
        return new_firefox()
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = ("headless disable-gpu disable-quic no-first-run disable-background-networking "
             "disable-component-update disable-sync disable-dev-shm-usage window-size=1440,1000")
    for flag in flags.split() + (["no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument("--" + flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Studio:
    def __init__(self, build, browser):
        self.build = Path(build).resolve()
        self.browser = browser
        self.folder = Path(tempfile.mkdtemp(prefix="inkfield-studio-"))
        self.server = None
        self.environment = {**os.environ, "XDG_CONFIG_HOME": str(self.folder / ".config"),
                            "PATH": f"{ROOT}/tests/support/bin:{os.environ['PATH']}"}

    def serve(self, *arguments, port=0):
        self.server = subprocess.Popen(
            [self.build / "inkfield", "studio", "--no-open", "--port", str(port), *arguments],
            cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
            env=self.environment)
        self.address = self.server.stdout.readline().strip()
        self.server.stdout.close()
        self.port = int(self.address.split(":")[2].split("/")[0])

    def open(self, name, text, *arguments):
        (self.folder / name).write_text(text)
        self.serve(name, *arguments)
        self.browser.get(self.address)
        self.settle()

    def close(self):
        self.browser.get("about:blank")
        if self.server:
            self.server.terminate()
            self.server.wait()
        shutil.rmtree(self.folder)

    def command(self, *arguments):
        return subprocess.run([self.build / "inkfield", *arguments], cwd=self.folder, check=True,
                              capture_output=True, text=True, env=self.environment).stdout

    def fingerprint(self, text):
        (self.folder / "probe.toml").write_text(text)
        return json.loads(self.command("stats", "probe.toml", "--json"))["fingerprint"]

    def find(self, selector):
        return wait_for(lambda: self.browser.find_element(By.CSS_SELECTOR, selector))

    def words(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector).text

    def text(self):
        return self.find("#text").get_property("value")

    def await_text(self, part):
        wait_for(lambda: part in self.text())
        self.settle()

    def settle(self):
        """Waits for the exact picture, and for the controls to be those of the text."""
        wait_for(lambda: self.find("#figures:not(.stale) h2"))
        wait_for(lambda: self.browser.execute_async_script(IS_AT_REST))

    def click(self, label):
        """Clicks the button or the section that shows this text, or has this label."""
        path = (f'//*[self::button or self::summary][normalize-space()="{label}" or '
                f'@aria-label="{label}" or strong="{label}"]')

        def attempt():
            shown = [own for own in self.browser.find_elements(By.XPATH, path)
                     if own.is_displayed() and own.is_enabled()]
            return shown and (shown[-1].click() or True)
        wait_for(attempt)

    def control(self, key):
        return self.find(f'[data-id="{key}"]')

    def select(self, part):
        """Chooses a thing in the list by its key, or one of the sheet's pages."""
        wait_for(lambda: self.find(f'[data-part="{part}"]').click() or True)

    def add(self, thing, file=None):
        before = self.text()
        self.find("#add").click()
        self.click(thing)
        if file:
            self.find("#picker").send_keys(str(file))
        self.await_change(before)

    def await_change(self, before):
        wait_for(lambda: self.text() != before)
        self.settle()

    def type(self, key, text):
        wait_for(lambda: self.control(key).click() or True)
        ActionChains(self.browser).key_down(Keys.CONTROL).send_keys("a").key_up(
            Keys.CONTROL).send_keys(text + Keys.ENTER).perform()

    def drag(self, element, x, y):
        actions = ActionChains(self.browser, duration=40).click_and_hold(element)
        actions.move_by_offset(x // 2, y // 2).move_by_offset(x - x // 2, y - y // 2)
        actions.release().perform()

    def ink(self):
        """The paper's pixels."""
        return self.browser.execute_script("return document.getElementById('paper').toDataURL()")


class BrowserCase(unittest.TestCase):
    """Tests that share a browser, each with a folder of its own. A script's error fails one."""

    @classmethod
    def setUpClass(cls):
        cls.browser = new_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.studio = Studio(os.environ["INKFIELD_BUILD"], self.browser)
        self.addCleanup(self.studio.close)

    def tearDown(self):
        if IS_FIREFOX:  # whose driver keeps no log
            return
        self.assertEqual([entry["message"] for entry in self.browser.get_log("browser")
                          if entry["source"] in ("javascript", "security")], [])

    def devtools(self, command, arguments):
        if IS_FIREFOX:
            self.skipTest("it needs Chromium's DevTools")
        return self.browser.execute_cdp_cmd(command, arguments)

    def resize(self, width, height):
        self.devtools("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        self.addCleanup(self.devtools, "Emulation.clearDeviceMetricsOverride", {})
