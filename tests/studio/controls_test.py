"""The controls always stand for the config's text, and what is typed into them is not lost."""

import tomllib

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from page_test import CONFIG, Case
from studio import ROOT, wait_for

LOW_SUN = (ROOT / "configs/low-sun.toml").read_text()


class Refusals(Case):
    def pens(self):
        return [(pen["name"], pen["color"]) for pen in self.config()["pen"]]

    def test_a_pen_in_use_is_removed_and_the_controls_then_reach_the_right_pens(self):
        studio = self.studio
        studio.open("a.toml", LOW_SUN)
        studio.click("Pens")
        studio.click("red")
        studio.click("Remove pen")
        self.assertIn("It is used by sun", studio.words("#question"))
        Select(studio.find("#question select")).select_by_value("sea")
        studio.click("Delete")
        wait_for(lambda: len(self.pens()) == 2)
        self.assertEqual(self.config()["shape"][0]["outline"], "sea")
        studio.settle()
        studio.control("pen[1] section").click()
        studio.type("pen[1].color", "#000080")
        studio.await_text("#000080")
        self.assertEqual(self.pens(), [("amber", "#dd9a1f"), ("sea", "#000080")])
        studio.click("Remove pen")
        studio.click("Delete")
        wait_for(lambda: self.pens() == [("amber", "#dd9a1f")])
        studio.settle()
        self.assertEqual(studio.words("#fault"), "")

    def test_a_second_click_on_a_removed_pens_button_removes_no_other(self):
        studio = self.studio
        studio.open("a.toml", CONFIG + "".join(f'[[pen]]\nname = "{name}"\ncolor = "{name}"\n'
                                               for name in ("red", "blue", "dust")
                                               ).replace('color = "dust"', 'color = "tan"'))
        before = studio.text()
        studio.click("Pens")
        studio.click("red")
        self.browser.execute_script("arguments[0].click(); arguments[0].click()",
                                    studio.find('[data-key="pen[0]"] > div > button'))
        studio.click("Save")
        wait_for(lambda: self.file.read_text() != before)
        self.assertEqual([name for name, _ in self.pens()], ["blue", "dust"])

    def test_a_refused_change_leaves_the_text_and_its_controls_as_they_were(self):
        studio = self.studio
        studio.open("a.toml", LOW_SUN)
        studio.click("Pens")
        studio.click("red")
        studio.type("pen[0].name", "sea")
        wait_for(lambda: "Nothing was changed" in studio.words("#notice"), 20)
        wait_for(lambda: studio.control("pen[0].name").get_property("value") == "red")
        studio.type("pen[0].width", "[thin")
        wait_for(lambda: "is no number" in studio.words("#notice"))
        self.assertEqual(studio.text(), LOW_SUN)

    def test_a_ranges_ends_never_cross(self):
        studio = self.studio
        studio.open("a.toml", CONFIG.replace("angle = 90", "angle = { min = 10, max = 20 }"))
        for end, number in (("min", 30), ("max", 5)):
            studio.type(f"magnets.angle.{end}", str(number))
            studio.await_text(f"min = {number}, max = {number}")

    def test_broken_text_is_told_in_plain_words_and_no_slider_moves(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.click("Config text")
        studio.find("#text").send_keys("[wind")
        wait_for(lambda: studio.words("#fault").startswith("Line 18 of the config text cannot"))
        self.assertNotIn("parsing", studio.words("#fault"))
        slider = studio.control("magnets.angle slider")
        studio.drag(slider, -30, 0)
        self.assertEqual(slider.get_property("value"), "90")

    def test_a_start_on_an_outline_gets_its_shape(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        for has_shape in False, True:
            studio.select("family[0]")
            if not has_shape:
                studio.click("Start")
            Select(studio.control("family[0].spawn.shape")).select_by_value("outline")
            if not has_shape:
                wait_for(lambda: "First add" in studio.words("#notice"))
                studio.add("Circle")
        studio.await_text('of = "circle"')
        self.assertTrue(studio.control("family[0].spawn.of circle").is_selected())

    def test_the_controls_are_off_while_they_are_of_an_earlier_text(self):
        studio = self.studio
        studio.open("a.toml", LOW_SUN)
        self.file.write_text(LOW_SUN.replace('[[pen]]\nname = "red"\ncolor = "#d6452c"\n', ""))
        wait_for(lambda: '"red"' in studio.words("#fault"))
        self.assertTrue(studio.find("#form").get_property("inert"))
        self.assertTrue(studio.find("#text").is_displayed())
        studio.click("Undo")
        wait_for(lambda: not studio.find("#form").get_property("inert"))


class Typing(Case):
    def press(self, *keys, control=""):
        actions = ActionChains(self.browser)
        if control:
            actions.key_down(Keys.CONTROL).send_keys(control).key_up(Keys.CONTROL)
        actions.send_keys(*keys).perform()

    def saved_by_keyboard(self):
        before = self.file.stat().st_ino
        self.press(control="s")
        wait_for(lambda: self.file.stat().st_ino != before)
        self.studio.settle()
        return tomllib.loads(self.file.read_text())

    def test_a_param_is_a_slider_and_enter_applies_a_formula(self):
        studio = self.studio
        studio.open("a.toml", 'version = 2\n[params]\nk = 30\n[field]\ndirection = "x / k"\n')
        studio.find('[data-key="params.k"] input[type=range]').send_keys(Keys.END)
        studio.await_text("k = 50")
        for formula, fault in (("sin(x / k", "never closed"), ("sin(y / k)", "")):
            studio.type("field.direction", formula)
            wait_for(lambda: fault in studio.words("#fault") and bool(fault) == bool(
                studio.words("#fault")), 20)
        studio.await_text('"sin(y / k)"')

    def test_a_save_takes_in_the_field_that_is_being_typed_in(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        for seed in (41, 42):
            studio.find("#seed").click()
            self.press(str(seed), control="a")
            self.assertEqual(self.saved_by_keyboard()["seed"], seed)
        wait_for(lambda: studio.control("magnets.angle").click() or True)
        self.press("70", control="a")
        self.assertEqual(self.saved_by_keyboard()["magnets"]["angle"], 70)
        studio.click("Config text")
        studio.find("#text").send_keys(Keys.CONTROL, Keys.END)
        studio.find("#text").send_keys("dash = 2")
        self.assertEqual(self.saved_by_keyboard()["family"][0]["dash"], 2)

    def test_search_knows_an_artists_words_and_has_its_own_undo(self):
        studio = self.studio
        studio.open("a.toml", CONFIG + '[[shape]]\nname = "sun"\nradius = 9\n')
        studio.type("magnets.angle", "70")
        studio.await_text("angle = 70")
        studio.find("#search").send_keys("keep clear")
        studio.control("family[0].outside sun")
        self.press(control="z")
        wait_for(lambda: studio.find("#search").get_property("value") != "keep clear")
        self.assertIn("angle = 70", studio.text())

    def test_a_half_typed_seed_outlasts_a_change_from_elsewhere(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.find("#seed").click()
        self.press("4", "1", control="a")
        self.file.write_text(CONFIG.replace("angle = 90", "angle = 70"))
        wait_for(lambda: studio.control("magnets.angle").get_property("value") == "70")
        self.assertEqual(studio.find("#seed").get_property("value"), "41")

    def test_a_conflict_takes_no_key_that_is_typed(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.click("Config text")
        studio.find("#text").send_keys("# one")
        self.file.write_text(CONFIG.replace("seed = 4", "seed = 5"))
        wait_for(lambda: "changed elsewhere" in studio.words("body"))
        self.press(" two", Keys.ENTER)
        self.assertEqual(studio.text(), CONFIG + "# one two\n")
        studio.click("Load the file")
        studio.await_text("seed = 5")
        studio.click("Open")
        studio.await_text("# one two")
