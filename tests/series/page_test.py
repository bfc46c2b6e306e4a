"""A batch's index.html, used from disk as a person uses it. INKFIELD_BUILD names the build."""

import csv
import json
import os
import shutil
import subprocess

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from studio.studio import IS_FIREFOX, ROOT, BrowserCase, new_browser, wait_for

CONFIG = """[page]
size = "a6"
color = "#102030"
[magnets]
[simulation]
steps = 40
[[family]]
name = "red"
count = 9
[[family]]
name = "blue"
count = 3
"""


class Case(BrowserCase):
    def setUp(self):
        if IS_FIREFOX:  # whose storage for files outlives the clearing below
            self.browser = new_browser()
            self.addCleanup(self.browser.quit)
        super().setUp()
        self.page = self.studio
        self.folder = self.page.folder
        (self.folder / "a.toml").write_text(CONFIG)
        self.browser.get(self.folder.as_uri())
        self.browser.execute_script("localStorage.clear()")

    def shell(self, line):
        path = f"{self.page.build}:{os.environ['PATH']}"
        subprocess.run(line, shell=True, check=True, cwd=self.folder, capture_output=True,
                       env={**os.environ, "PATH": path})

    def visit(self, name):
        self.browser.get((self.folder / name / "index.html").as_uri())

    def batch(self, flags="--seeds 1..8"):
        self.shell(f"inkfield batch a.toml --format svg -o d {flags}")
        self.visit("d")

    def manifest(self, name="d"):
        return list(csv.DictReader((self.folder / name / "manifest.csv").read_text().splitlines()))

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def seeds(self, selector="#grid img"):
        labels = self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((own) => own.alt)", selector)
        return [int(label.split("seed ")[1].split()[0]) for label in labels]

    def picks(self):
        return self.seeds("#picks img")

    def star(self, *places):
        for place in places:
            star = self.all("#grid .star")[place]
            self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", star)
            star.click()

    def press(self, *keys, holding=None):
        actions = ActionChains(self.browser)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    def field(self, name):
        return self.page.find(f"[name={name}]")

    def box(self, element):
        return self.browser.execute_script("return arguments[0].getBoundingClientRect()", element)


class Picking(Case):
    def test_a_star_clicked_twice_goes_to_the_end_and_nothing_jumps(self):
        self.resize(380, 640)
        self.batch()
        self.star(4, 1, 6, 2)
        self.field("starred").click()
        first = self.all("#grid .star")[0]
        self.browser.execute_script("scrollTo(0, 60)")
        ActionChains(self.browser).click(first).pause(0.1).click().perform()
        self.assertEqual((self.picks(), self.seeds()), ([2, 7, 3, 5], [2, 7, 3, 5]))
        self.assertEqual(self.browser.execute_script("return scrollY"), 60)
        self.assertEqual(self.browser.switch_to.active_element, first)

    def test_the_tray_reorders_by_drag_and_by_key_with_undo(self):
        self.batch()
        self.star(0, 1, 2, 3)
        slots = self.all("#picks button")
        self.page.drag(slots[0], slots[2].rect["x"] - slots[0].rect["x"], 0)
        self.assertEqual(self.picks(), [2, 3, 1, 4])
        self.assertFalse(self.page.find("#large").is_displayed())
        self.press(Keys.ARROW_RIGHT)
        self.press(Keys.ARROW_LEFT, Keys.ARROW_LEFT, holding=Keys.SHIFT)
        self.assertEqual(self.picks(), [2, 4, 3, 1])
        self.press(Keys.DELETE)
        self.assertEqual(self.picks(), [2, 3, 1])
        self.page.click("Clear")
        self.page.click("Undo")
        self.press("z", holding=Keys.CONTROL)
        self.assertEqual(self.picks(), [2, 4, 3, 1])
        self.shell(self.page.find("#command").get_property("textContent"))
        self.assertEqual([row["seed"] for row in self.manifest("d-edition")], ["2", "4", "3", "1"])
        self.visit("d-edition")
        self.star(0)
        self.assertEqual(self.page.find("#command").get_property("textContent"), "")
        self.assertFalse(self.page.find("#copy").is_displayed())

    def test_stars_outlive_a_rename_and_stay_with_their_folder(self):
        self.batch()
        self.star(5, 2)
        self.shell("mv d e")
        self.visit("e")
        self.assertEqual(self.picks(), [6, 3])
        self.star(0)
        self.shell("mv e f; inkfield batch a.toml --format svg --seeds 1..9 -o f")
        self.visit("f")
        self.assertEqual(self.picks(), [6, 3, 1])
        self.page.click("Clear")
        self.browser.refresh()
        self.assertEqual(self.picks(), [])

    def test_a_folder_of_the_first_release_keeps_its_stars(self):
        shutil.copytree(ROOT / "tests/series/stored", self.folder, dirs_exist_ok=True)
        stars = [f"{row['name']} {row['fingerprint']}" for row in self.manifest("edition")]
        self.browser.execute_script("localStorage.setItem(...arguments)",
                                    f"inkfield stars {self.folder}/edition/index.html",
                                    json.dumps(stars[::-1]))
        self.shell("inkfield batch tiny.toml --seeds 5,2 --edition --format svg -o edition")
        self.visit("edition")
        self.assertEqual(self.picks(), [2, 5])

    def test_stars_kept_under_an_absolute_path_stay_with_that_folder(self):
        folder = self.folder / "d 🖋"
        self.shell(f"inkfield batch {self.folder}/a.toml --format svg --seeds 1..4 -o '{folder}'")
        self.assertNotIn(str(self.folder), (folder / "index.html").read_text())
        stars = [f"{row['name']} {row['fingerprint']}" for row in self.manifest(folder)]
        for where, own in ((folder, [stars[2], stars[0]]), ("elsewhere", stars)):
            self.browser.execute_script("localStorage.setItem(...arguments)",
                                        f"inkfield stars of a in {where}", json.dumps(own))
        self.visit(folder)
        self.assertEqual(self.picks(), [3, 1])
        self.star(1)
        self.browser.refresh()
        self.assertEqual(self.picks(), [3, 1, 2])
        self.shell(self.page.find("#command").get_property("textContent"))
        self.assertEqual([row["seed"] for row in self.manifest("d 🖋-edition")], ["3", "1", "2"])

    def test_the_command_notices_min_length_and_stars_return_with_their_config(self):
        self.batch()
        self.star(4, 1)
        command = self.page.find("#command").get_property("textContent")
        self.shell("printf '[paths]\\nmin_length = 9' >>a.toml")
        self.assertRaises(subprocess.CalledProcessError, self.shell, command)
        self.batch("--seeds 1..8 --set magnets.count=2")
        self.assertEqual(self.picks(), [])
        self.shell("inkfield config d/outdated/a-5.svg >a.toml")
        self.batch()
        self.assertEqual(self.picks(), [5, 2])
        self.shell(command)

    def load(self, data, news):
        (self.folder / "mine.txt").write_bytes(data)
        self.page.find("#picks-file").send_keys(str(self.folder / "mine.txt"))
        wait_for(lambda: news in self.page.words("#news"))

    def test_picks_are_saved_and_loaded_as_seeds_reads_them(self):
        self.devtools("Browser.setDownloadBehavior",
                      {"behavior": "allow", "downloadPath": str(self.folder)})
        self.batch()
        self.star(6, 0, 3)
        self.page.click("Save picks")
        wait_for((self.folder / "picks.txt").exists)
        self.shell("inkfield batch a.toml --seeds @picks.txt --edition --format svg -o e")
        self.assertEqual([row["seed"] for row in self.manifest("e")], ["7", "1", "4"])
        self.load("\ufeff8, 02 # the best\r\n\r\n5..3".encode(), "Loaded 5")
        self.assertEqual(self.picks(), [8, 2, 5, 4, 3])
        saved = (self.folder / "picks.txt").read_text()
        self.load(saved.encode("utf-16"), "Loaded 3")
        for wrong, news in ((b"1\n2-4", "line 2, “2-4” is neither"), (b"7..9", "lacks the seed"),
                            (b"1 # a-1 0123456789abcdef", "another picture"), (b"", "no seed")):
            self.load(wrong, news)
        self.assertEqual(self.picks(), [7, 1, 4])

        self.batch("--seeds 1,2 --sweep magnets.angle=60,90")
        self.load(b"2", "has 2 drawings")
        row = self.manifest()[3]
        self.load(f"2 # {row['name']} {row['fingerprint']}".encode(), "Loaded 1")
        self.assertEqual(self.page.find("#picks img").get_property("alt"), "seed 2  angle 90")

    def test_it_works_with_storage_blocked(self):
        script = self.devtools("Page.addScriptToEvaluateOnNewDocument", {
            "source": "Object.defineProperty(window, 'localStorage', {get() { throw Error(); }})"})
        self.addCleanup(self.devtools, "Page.removeScriptToEvaluateOnNewDocument",
                        script)
        self.batch()
        self.all("#grid .open")[2].click()
        self.press("s")
        self.assertEqual((self.seeds("#large img"), self.picks()), ([3], [3]))
        self.assertIn("will not keep", self.page.find("#news").get_property("textContent"))

    def test_on_a_phone_and_by_keyboard_the_command_is_at_hand(self):
        self.resize(390, 700)
        self.batch("--seeds 1..40")
        self.star(20)
        self.assertGreaterEqual(min(self.all("#grid .star")[0].size.values()), 44)
        for part in ("#copy", "#picks img"):
            self.assertTrue(0 < self.box(self.page.find(part))["bottom"] <= 700)
        self.assertLessEqual(self.browser.execute_script("return document.body.scrollWidth"), 390)
        self.press("c")
        wait_for(lambda: "Copied" in self.page.words("#copy"))
        self.visit("d")
        self.press(Keys.TAB, Keys.ENTER)
        wait_for(lambda: "Copied" in self.page.words("#copy"))
        self.devtools("Browser.grantPermissions", {
            "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        self.assertIn("--seeds 21 --edition", self.browser.execute_async_script(
            "navigator.clipboard.readText().then(arguments[0], String)"))

    def test_odd_names_stay_text_and_the_command_draws_swept_picks(self):
        title = '</script>"&=1+1,../x<img src=x>'
        (self.folder / "it's #1.toml").write_text(f"title = '{title}'\n{CONFIG}")
        self.shell("inkfield batch it*.toml --seeds 9223372036854775807,2 -o 'my d' "
                   "--set magnets.angle=80 --sweep family.red.count=30,3,9")
        self.visit("my d")
        self.assertEqual(self.page.words("h1"), title)
        image = self.page.find("#grid img")
        self.assertIn("(16, 32, 48", image.value_of_css_property("background-color"))
        wait_for(lambda: image.get_property("naturalWidth") == 560)
        self.all("#grid .open")[1].click()
        self.press(*[Keys.ARROW_RIGHT] * 3, Keys.ARROW_LEFT, "s")
        wait_for(lambda: self.page.find("#large img").get_property("naturalWidth") == 874)
        self.page.click("Close")
        self.star(0)
        self.shell(self.page.find("#command").get_property("textContent"))
        self.assertEqual([row["name"] for row in self.manifest("my d-edition")],
                         ["it's #1-2_count-30", "it's #1-9223372036854775807_count-30"])
        self.shell("grep -q 'angle = 80' 'my d-edition'/*2_*.svg")


class Viewing(Case):
    def test_back_and_reload_bring_the_view_back_and_back_closes_the_large_one(self):
        self.batch()
        rows = sorted(self.manifest(), key=lambda row: float(row["coverage"]))
        Select(self.field("sort")).select_by_value("coverage")
        self.field("coverageFrom").send_keys(f"{100 * float(rows[2]['coverage']):.4f}")
        wanted = [int(row["seed"]) for row in rows[2:]]
        self.assertEqual(self.seeds(), wanted)
        self.all("#grid .open")[0].click()
        self.press(Keys.ARROW_RIGHT)
        self.browser.find_element(By.LINK_TEXT, "svg").click()
        wait_for(lambda: self.browser.current_url.endswith(f"a-{wanted[1]}.svg"))
        for come_back in (self.browser.back, self.browser.refresh):
            come_back()
            wait_for(self.page.find("#large").is_displayed)
            self.assertEqual((self.seeds(), self.seeds("#large img")), (wanted, wanted[1:2]))
        self.browser.back()
        wait_for(lambda: not self.page.find("#large").is_displayed())
        self.assertEqual(self.seeds(), wanted)
        self.assertEqual(self.field("sort").get_property("value"), "coverage")

    def test_back_always_closes_playing_frames_whose_figures_are_rounded(self):
        self.batch("--frames 4")
        self.assertRegex(self.page.words("#grid"), r" ?\d+(\.\d)?% inked")
        self.assertNotRegex(self.page.words("#grid"), r"\.\d\d")
        for _ in range(12):
            self.page.find("#play-all").click()
            wait_for(lambda: "frame 3" in self.page.words("#large"))
            self.browser.back()
            wait_for(lambda: not self.page.find("#large").is_displayed(), 10)

    def test_a_swipe_scrolls_the_tray_and_a_held_finger_moves_a_pick(self):
        self.resize(400, 800)
        self.batch("--seeds 1..14")
        self.browser.execute_script(
            "for (const star of document.querySelectorAll('#grid .star')) star.click();"
            "document.getElementById('picks').scrollLeft = 0")
        for rest, is_moved in (0, False), (1, True):
            box = self.all("#picks img")[3].rect
            x, y = box["x"] + 20, box["y"] + 20
            for kind, points, when in (("Start", [x], 0), ("Move", [x - 30], rest + 0.01),
                                       ("Move", [x - 110], rest + 0.02), ("End", [], rest + 0.03)):
                self.devtools("Input.dispatchTouchEvent", {
                    "type": "touch" + kind, "timestamp": 2e9 + 9 * rest + when,
                    "touchPoints": [{"x": own, "y": y} for own in points]})
            wait_for(lambda: self.page.find("#picks").get_property("scrollLeft") > 50, 10)
            wait_for(lambda: (self.seeds("#picks img") != list(range(1, 15))) == is_moved, 10)

    def test_limits_cards_and_manifest_agree(self):
        self.batch("--seeds 1..30")
        rows = self.manifest()
        self.assertTrue(any(100 * float(row["balance"]) != round(100 * float(row["balance"]), 1)
                            for row in rows))
        shown = [pens.get_attribute("data-balance") for pens in self.all("#grid .pens")]
        for row, on_card in zip(rows, shown, strict=True):
            typed = f"{100 * float(row['balance']):g}"
            self.assertEqual(on_card, typed + "%")
            for name in ("balanceFrom", "balanceTo"):
                self.browser.execute_script("""arguments[0].value = arguments[1];
                    arguments[0].dispatchEvent(new Event("input", {bubbles: true}))""",
                                            self.field(name), typed)
            self.assertEqual(self.seeds(), [int(other["seed"]) for other in rows
                                            if other["balance"] == row["balance"]])

    def test_no_match_is_said_and_can_be_undone(self):
        self.batch()
        self.field("coverageFrom").send_keys("99")
        self.assertIn("No drawing is within these limits", self.page.words("main"))
        self.page.click("Show all")
        self.assertEqual(len(self.seeds()), 8)

    def test_a_sweep_has_a_row_for_each_seed_and_a_column_for_each_value(self):
        self.batch("--seeds 1..3 --sweep family.red.count=40,3,9,20,5,30,12")
        for least in ("", "0.25"):
            self.field("coverageFrom").send_keys(least)
            places = [(image.get_property("alt").split(), image.rect)
                      for image in self.all("#grid img")]
            for word, axis, count in ((1, "y", 3), (3, "x", 7)):
                pairs = {(label[word], round(rect[axis])) for label, rect in places}
                self.assertEqual(len(pairs), len({place for _, place in pairs}))
                self.assertEqual(len(pairs), len({value for value, _ in pairs}))
                self.assertTrue(least or len(pairs) == count)
        self.assertTrue(0 < len(places) < 21)

    def test_a_sweep_of_one_seed_is_one_row(self):
        self.batch("--sweep magnets.angle=10..90/9")
        self.assertEqual([image.rect["y"] for image in self.all("#grid img")],
                         [self.page.find("#grid img").rect["y"]] * 9)

    def test_the_large_view_never_shows_one_picture_under_anothers_label(self):
        self.batch()
        self.all("#grid .open")[0].click()
        wait_for(lambda: self.page.find("#large img").get_property("naturalWidth"))
        label, shown = self.browser.execute_script("""
            document.querySelector("#next").click();
            return [document.querySelector("#large b").textContent,
                    document.querySelector("#large img").currentSrc]""")
        self.assertEqual(label, "seed 2")
        self.assertNotIn("a-1", shown)

    def test_frames_play_in_their_order_and_loop(self):
        self.batch("--seeds 4,5 --frames 3")
        Select(self.field("sort")).select_by_value("minutes")
        self.browser.execute_script("""
            window.labels = [];
            const label = document.querySelector("#large b");
            new MutationObserver(() => labels.push(label.textContent))
                .observe(label, {childList: true})""")
        self.page.click("Play")
        wait_for(lambda: self.browser.execute_script("return labels.length") >= 5)
        self.page.click("Stop")
        labels = self.browser.execute_script("return labels")[:5]
        self.assertEqual(labels, [f"{labels[0][:6]}  frame {frame}" for frame in (1, 2, 3, 1, 2)])
