"""The list of what is in the picture, adding to it, variations and the File menu."""

import json

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from page_test import CONFIG, Case
from studio import ROOT, wait_for

CARD = """version = 2
page = { size = [160, 100], margin = 0 }
simulation.steps = 30
field.direction = 0

[[family]]
name = "upper"
count = 5
spawn = { shape = "line", from = [-70, -40], to = [-70, -20], layout = "even" }

# The lower one.
[[family]]
name = "lower"
count = 5   # few
spawn = { shape = "line", from = [-70, 20], to = [-70, 40], layout = "even" }

[[shape]]
name = "sun"
radius = 10
center = [40, 0]
outline = "upper"
"""
TO_STAGE = 'import("./paper.js").then(({ toStage }) => arguments[1](toStage(arguments[0])))'


class PartsCase(Case):
    def titles(self):
        return self.browser.execute_script(
            "return [...document.querySelectorAll('.part')].map((own) => own.ariaLabel)")

    def report(self, text=None):
        (self.studio.folder / "probe.toml").write_text(text or self.studio.text())
        return json.loads(self.studio.command("stats", "probe.toml", "--json"))

    def inks(self, text=None):
        return {pen["name"]: (pen["color"], pen["pen_down_mm"])
                for pen in self.report(text)["pens"] if pen["strokes"]}

    def act(self, *labels):
        before = self.studio.text()
        for label in labels:
            self.studio.click(label)
        self.studio.await_change(before)

    def answer(self, text):
        self.studio.find("#answer").send_keys(text + Keys.ENTER)


class Listing(PartsCase):
    def click_paper(self, x_mm, y_mm):
        paper = self.studio.find("#paper")
        x, y = self.browser.execute_async_script(TO_STAGE, [x_mm, y_mm])
        ActionChains(self.browser).move_to_element_with_offset(
            paper, x - paper.size["width"] / 2, y - paper.size["height"] / 2).click().perform()

    def test_a_click_on_ink_selects_its_owner_which_alone_shows_handles(self):
        studio = self.studio
        studio.open("a.toml", CARD)
        for x, y, owner in ((18, 80, "lower"), (130, 50, "sun"), (18, 20, "upper")):
            self.click_paper(x, y)
            wait_for(lambda: studio.words("#form h2") == owner)
            labels = [knob.get_attribute("aria-label")
                      for knob in self.browser.find_elements(By.CSS_SELECTOR, "#handles button")]
            self.assertEqual([owner in label for label in labels], [True, True])

    def test_a_finger_selects_and_drags_and_two_zoom(self):
        def touch(*steps):
            for kind, points in zip(["Start"] + ["Move"] * (len(steps) - 1) + ["End"],
                                    [*steps, []]):
                self.devtools("Input.dispatchTouchEvent", {
                    "type": "touch" + kind,
                    "touchPoints": [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(points)]})

        def on_screen(x_mm, y_mm):
            x, y = self.browser.execute_async_script(TO_STAGE, [x_mm, y_mm])
            return x + studio.find("#paper").rect["x"], y + studio.find("#paper").rect["y"]

        studio = self.studio
        self.resize(820, 1100)
        studio.open("a.toml", CARD)
        touch([on_screen(130, 50)])
        wait_for(lambda: studio.words("#form h2") == "sun")
        touch(*([on_screen(120, y)] for y in (50, 55, 60)))
        studio.await_text("center = [40, 10]")
        left, right = on_screen(70, 50), on_screen(90, 50)
        touch([left, right], [left, on_screen(100, 50)], [left, on_screen(110, 50)])
        wait_for(lambda: abs(on_screen(80, 50)[0] - right[0]) < 1)

    def test_hiding_renaming_moving_and_duplicating_change_nothing_else(self):
        studio = self.studio
        studio.open("a.toml", CARD)
        inks = self.inks()
        studio.select("family[1]")
        self.act("Hide lower")
        self.assertEqual(self.inks(), {"upper": inks["upper"]})
        self.act("Show lower")
        self.assertEqual(studio.text(), CARD)
        studio.click("Rename the selection")
        self.answer("<b>Sea</b>")
        studio.await_text("Sea")
        self.assertEqual(self.report()["fingerprint"], self.report(CARD)["fingerprint"])
        self.act("Back the selection")
        self.assertEqual(self.titles()[2:4], ["upper", "<b>Sea</b>"])
        self.assertIn('# The lower one.\n[[family]]\nname = "lower"\ncount = 5   # few',
                      studio.text())
        self.assertEqual(self.inks(), inks)
        studio.find(".chosen .part").send_keys(Keys.ALT, Keys.ARROW_UP)
        wait_for(lambda: self.titles()[2:4] == ["<b>Sea</b>", "upper"])
        studio.select("shape[0]")
        for _ in range(2):
            self.act("Duplicate the selection")
        self.assertEqual(self.titles()[:3], ["sun3", "sun2", "sun"])

    def test_deleting_what_is_in_use_asks_and_the_last_lines_take_their_force_along(self):
        studio = self.studio
        studio.open("a.toml", CARD.replace("field.direction = 0", 'field.families = ["lower"]\n'
                                           'wind.families = ["upper"]\ncontours.of = "sun"'))
        studio.select("family[1]")
        studio.click("Delete the selection")
        self.assertIn("used by Formula field", studio.words("#question"))
        Select(studio.find("#question select")).select_by_value("upper")
        self.act("Delete")
        self.assertEqual(self.config()["field"]["families"], ["upper"])
        studio.select("shape[0]")
        self.act("Delete the selection", "Delete")
        self.assertNotIn("contours", self.config())
        studio.select("family[0]")
        self.act("Delete the selection", "Delete")
        self.assertEqual(self.titles(), [])

    def test_a_new_pen_scene_or_magnet_leaves_the_rest_as_it_is(self):
        studio = self.studio
        word = ('[[pen]]\nname = "gold"\n[[shape]]\nname = "word"\ntext = "Hi"\nwidth = 40\n'
                'outline = "gold"\n')
        studio.open("a.toml", CONFIG.replace("angle = 90", "halo = { min = 5, max = 9 }") + word)
        inks = self.inks()
        self.act("Pens", "Add pen")
        self.assertEqual(self.inks(), inks)
        studio.add("Scene in front")
        self.assertTrue(self.config()["shape"][0]["front"])
        self.assertEqual(self.config()["scene"][0]["family"][0]["outside"], ["word"])
        studio.select("magnets")
        for _ in range(2):
            self.act("Add magnet")
            self.assertGreaterEqual(self.config()["magnets"]["place"][-1]["halo"], 5)


class Adding(PartsCase):
    def test_each_thing_draws_on_a_blank_sheet_and_beside_others(self):
        studio = self.studio
        studio.open("a.toml", 'version = 2\npage = { size = [90, 70], margin = 5 }\n')
        files = {"Logo": ROOT / "tests/shape/logo.svg", "Photo": ROOT / "configs/photos/face.png",
                 "Height map": ROOT / "tests/depth/hills.tif"}
        for start in studio.text(), CONFIG.replace('"a5"', '"a6"'):
            self.file.write_text(start)
            studio.await_text(start)
            ink = studio.ink()
            for thing in ("Words, kept clear", "Bold letters", "Border", "Scene in front", "Ring",
                          "Ribbons", "More lines", "Hills", "Flock", *files):
                with self.subTest(thing):
                    studio.add(thing, files.get(thing))
                    self.assertNotEqual(studio.ink(), ink)
                    self.assertGreater(self.report()["pen_down_mm"], 50)
                    self.act("Undo")
                    self.assertEqual(studio.text(), start)

    def test_a_font_is_chosen_by_its_sample_and_a_rule_in_the_grid(self):
        studio = self.studio
        studio.open("a.toml", CARD.replace("field.direction = 0", "curve_force = {}"))
        for pair in "upper moves lower", "lower moves upper":
            studio.click(f"How {pair}")
            knob = studio.find('.chart [data-id$="curve 1"]')
            studio.settle()
            before = studio.text()
            wait_for(lambda: studio.find('.chart [data-id$="curve 1"]').send_keys(Keys.ARROW_LEFT)
                     or knob)
            studio.await_change(before)
        self.assertEqual(len(self.config()["curve_force"]["rule"]), 2)
        studio.add("Words, kept clear")
        studio.control("shape[1].font").click()
        studio.find('[aria-label="EMS Felix"] .stroked path')
        studio.click("EMS Felix")
        studio.await_text('font = "EMS Felix"')

    def test_a_variation_is_taken_and_undone_and_favourites_outlast_a_reload(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.click("Keep this one")
        studio.click("Variations")
        for _ in range(2):
            studio.find('[aria-label="Variation 8"] img[src]')
            self.act("Variation 1")
        self.assertEqual(self.config()["seed"], 4)
        varied = studio.text()
        studio.click("Keep this one")
        self.act("Undo")
        self.act("Undo")
        self.assertEqual(studio.text(), CONFIG)
        self.browser.refresh()
        studio.click("Compare")
        studio.find('[aria-label="Favourite 2"] img[src]')
        self.act("Favourite 2")
        self.assertEqual(studio.text(), varied)


class Filing(PartsCase):
    def files(self):
        return sorted(file.name for file in self.studio.folder.iterdir())

    def start(self):
        self.studio.serve()
        self.browser.get(self.studio.address)

    def test_a_look_or_an_unreadable_file_leaves_nothing_and_several_files_are_taken(self):
        studio = self.studio
        self.start()
        for card in "Magnets", "Blank sheet":
            studio.click(card)
            studio.settle()
            self.browser.refresh()
            studio.settle()
            studio.find("#home").click()
        wait_for(studio.find("#drop").is_displayed)
        self.assertEqual(self.files(), [])
        broken = studio.folder / ".elsewhere" / "broken.png"
        broken.parent.mkdir()
        broken.write_bytes((ROOT / "configs/photos/face.png").read_bytes()[:900])
        dropped = (broken, ROOT / "configs/photos/coffee.png", ROOT / "tests/shape/logo.svg")
        studio.find("#upload").send_keys("\n".join(map(str, dropped)))
        wait_for(lambda: "logo.svg" in studio.words("#own-cards"))
        self.assertIn("broken.png was not taken", studio.words("#notice"))
        self.assertEqual([name for name in self.files() if name[0] != "."],
                         ["coffee.png", "logo.svg"])
        studio.click("logo.svg")
        studio.click("Paper")
        Select(studio.control("page.size")).select_by_value("a5")
        studio.await_text('size = "a5"')

    def test_save_as_rename_revert_and_discard(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.type("magnets.angle", "70")
        studio.await_text("angle = 70")
        for name, outcome in (("a", "already"), ("b", "Saved")):
            studio.click("File")
            studio.click("Save as…")
            self.answer(name)
            wait_for(lambda: outcome in studio.words("#notice") + studio.words("#saved"))
        self.assertEqual((self.files(), self.file.read_text()), (["a.toml", "b.toml"], CONFIG))
        studio.type("magnets.angle", "60")
        studio.await_text("angle = 60")
        for name in "c", "d":
            studio.click("File")
            studio.click("Rename…")
            self.answer(name)
            wait_for(lambda: studio.words("#name") == f"{name}.toml")
        self.browser.refresh()
        studio.await_text("angle = 60")
        self.assertEqual(self.files(), [".d.toml.unsaved", "a.toml", "d.toml"])
        self.act("File", "Revert")
        self.assertIn("angle = 70", studio.text())
        self.act("Undo")
        for label in "File", "Discard…", "Discard":
            studio.click(label)
        wait_for(studio.find("#drop").is_displayed)
        self.assertEqual(self.files(), ["a.toml", "d.toml"])
