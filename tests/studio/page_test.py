"""The studio's page, used as a person uses it. INKFIELD_BUILD names the build folder."""

import fcntl
import json
import os
import subprocess
import termios
import tomllib

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from studio import ROOT, BrowserCase, wait_for

CONFIG = """# Mine.
seed = 4

[page]
size = "a5"   # a card

[magnets]
count = 3     # few
angle = 90

[simulation]
steps = 80

[[family]]
name = "dust"
count = 60
spawn = { shape = "disc", radius = 40 }
"""


class Case(BrowserCase):
    def setUp(self):
        super().setUp()
        self.file = self.studio.folder / "a.toml"

    def config(self):
        return tomllib.loads(self.studio.text())


class Editing(Case):
    def test_a_slider_changes_its_value_alone_and_is_undone_in_one_step(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        before = studio.ink()
        studio.drag(studio.control("magnets.angle slider"), -30, 0)
        wait_for(lambda: studio.find("#undo").is_enabled())
        studio.settle()
        angle = self.config()["magnets"]["angle"]
        self.assertLess(angle, 80)
        self.assertEqual(studio.text(), CONFIG.replace("angle = 90", f"angle = {angle}"))
        self.assertNotEqual(studio.ink(), before)
        studio.click("Undo")
        studio.await_text(CONFIG)
        self.assertEqual(studio.ink(), before)
        studio.click("Redo")
        studio.await_text(f"angle = {angle}")

    def test_an_error_shows_at_its_line_and_control_and_the_picture_stays(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.click("Config text")
        wait_for(lambda: studio.find("#paper").get_property("width")
                 == studio.find("#paper").get_property("clientWidth"))
        before = studio.ink()
        studio.type("magnets.count", "0")
        wait_for(lambda: "from 1 to" in studio.words('[data-key="magnets.count"] .fault'))
        self.assertEqual(studio.find("#lines .faulty").text, "8")
        wait_for(lambda: studio.words("#quality") == "Last good picture")
        self.assertEqual(studio.ink(), before)

    def test_the_controls_follow_the_text_and_names_stay_text(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.click("Config text")
        studio.find("#text").send_keys('[[pen]]\nname = "<i>x</i>"\n[wind]\nwavelength = 33\n')
        wait_for(lambda: "<i>x</i>" in studio.words("#figures"))
        studio.select("wind")
        wait_for(lambda: studio.control("wind.wavelength").get_property("value") == "33")

    def test_the_first_drag_pins_the_magnets_and_moves_only_one(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        pinned = tomllib.loads(studio.command("config", "a.toml", "--pin"))["magnets"]["place"]
        studio.drag(studio.find('#handles [aria-label="magnet 2"]'), 40, 0)
        wait_for(lambda: studio.find("#undo").is_enabled())
        studio.settle()
        places = self.config()["magnets"]["place"]
        self.assertGreater(places[1]["at"][0], pinned[1]["at"][0] + 5)
        self.assertAlmostEqual(places[1]["at"][1], pinned[1]["at"][1], delta=0.3)
        back = studio.text().replace(str(places[1]["at"][0]) + ", " + str(places[1]["at"][1]),
                                     str(pinned[1]["at"][0]) + ", " + str(pinned[1]["at"][1]))
        self.assertEqual(studio.fingerprint(back), studio.fingerprint(CONFIG))
        studio.click("Flip")
        wait_for(lambda: self.config()["magnets"]["place"][1]["power"] == -pinned[1]["power"])
        studio.settle()
        studio.click("Delete")
        wait_for(lambda: len(self.config()["magnets"]["place"]) == 2)
        studio.settle()
        studio.click("Add magnet")
        wait_for(lambda: len(self.config()["magnets"]["place"]) == 3)

    def test_a_handle_moves_by_keyboard(self):
        self.studio.open("a.toml", CONFIG)
        self.studio.select("family[0]")
        self.studio.find("#handles .sizer").send_keys(Keys.ARROW_RIGHT)
        self.studio.await_text("radius = 41")

    def test_a_number_becomes_a_distribution_with_a_curve_to_drag(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.click("Magnets angle vary")
        studio.await_text("angle = { min = 45, max = 135 }")
        studio.find('[data-key="magnets.angle"] .chart rect')
        Select(studio.control("magnets.angle vary")).select_by_value("density")
        studio.await_text("density = [[45, 0.2]")
        studio.drag(studio.control("magnets.angle.density 0"), 0, -30)
        wait_for(lambda: self.config()["magnets"]["angle"]["density"][0][1] > 0.5)

    def test_seeds_and_growth(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.click("Seed 6")
        studio.await_text("seed = 6")
        whole = studio.ink()
        studio.drag(studio.find("#growth"), -20, 0)
        wait_for(lambda: "grown" in studio.words("#quality"))
        self.assertNotEqual(studio.ink(), whole)
        studio.click("Play")
        studio.settle()
        self.assertEqual(studio.ink(), whole)


class Saving(Case):
    def test_a_picture_is_started_and_saved(self):
        studio = self.studio
        studio.serve()
        self.browser.get(studio.address)
        studio.click("Magnets")
        studio.type("magnets.angle", "70")
        studio.await_text("angle = 70")
        studio.click("Save")
        wait_for((studio.folder / "magnets.toml").exists)
        self.assertEqual((studio.folder / "magnets.toml").read_text(),
                         (ROOT / "configs/magnets.toml").read_text().replace(
                             "angle = 90", "angle = 70"))
        studio.find("#home").click()
        studio.click("Silk")
        studio.await_text("indigo")
        self.assertFalse(studio.find("#notice").is_displayed())

    def test_another_editors_change_shows_and_a_conflict_is_asked_about(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        self.file.write_text(CONFIG.replace("seed = 4", "seed = 5"))
        studio.await_text("seed = 5")
        for answer, seed, angle in (("Load the file", 6, 90), ("Keep mine", 6, 70)):
            studio.type("magnets.angle", "70")
            studio.await_text("angle = 70")
            theirs = CONFIG.replace("seed = 4", f"seed = {6 if angle == 90 else 7}")
            self.file.write_text(theirs)
            studio.click(answer)
            studio.await_text(f"angle = {angle}")
            self.assertEqual(self.config()["seed"], seed)
            self.assertEqual(self.file.read_text(), theirs)
        studio.click("Save")
        wait_for(lambda: self.file.read_text() == studio.text())

    def test_unsaved_work_survives_a_reload_and_a_killed_server(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.type("magnets.angle", "70")
        wait_for((studio.folder / ".a.toml.unsaved").exists)
        self.browser.refresh()
        studio.await_text("angle = 70")
        studio.server.kill()
        studio.server.wait()
        wait_for(lambda: "does not answer" in studio.words("#lost"))
        studio.serve("a.toml", port=studio.port)
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window()
        self.browser.get(studio.address)
        studio.await_text("angle = 70")
        self.browser.close()
        self.browser.switch_to.window(first)
        wait_for(lambda: studio.words("#lost") == "")
        self.assertEqual(self.file.read_text(), CONFIG)


class Outputs(Case):
    def expect_export(self, name, *source):
        studio = self.studio
        self.devtools("Browser.setDownloadBehavior",
                      {"behavior": "allow", "downloadPath": str(studio.folder)})
        extension = name[name.rindex("."):]
        studio.click("Export")
        Select(studio.find("#format")).select_by_value(extension)
        studio.click("Download")
        studio.command("render", *source, "-o", "own" + extension)
        wanted = (studio.folder / ("own" + extension)).read_bytes()
        file = studio.folder / name
        wait_for(lambda: file.exists() and file.read_bytes() == wanted)

    def test_every_format_has_the_bytes_of_render(self):
        self.studio.open("a.toml", CONFIG)
        self.studio.type("magnets.angle", "70")
        self.studio.await_text("angle = 70")
        for extension in ("svg", "pdf", "png", "gcode", "hpgl"):
            self.expect_export(f"a-4.{extension}", "a.toml", "--set", "magnets.angle=70")

    def test_a_dropped_svg_is_hatched_and_exported(self):
        studio = self.studio
        studio.serve()
        self.browser.get(studio.address)
        wait_for(studio.find("#drop").is_displayed)
        studio.find("#upload").send_keys(str(ROOT / "tests/cli/svgs/open-fill.svg"))
        studio.settle()
        Select(studio.control("svg.fills")).select_by_value("hatch")
        studio.await_text('fills = "hatch"')
        studio.click("Save")
        wait_for((studio.folder / "open-fill.svg.toml").exists)
        self.expect_export("open-fill-plot.svg", "open-fill.svg", "--config", "open-fill.svg.toml")

    def test_a_dropped_photo_is_cropped_on_the_paper(self):
        studio = self.studio
        studio.serve()
        self.browser.get(studio.address)
        wait_for(studio.find("#drop").is_displayed)
        studio.find("#upload").send_keys(str(ROOT / "configs/photos/face.png"))
        studio.settle()
        studio.drag(studio.find('[aria-label="crop, corner 1"]'), 100, 0)
        wait_for(lambda: "crop" in studio.text())
        left, top, width, height = self.config()["image"]["crop"]
        self.assertGreater(left, 0.1)
        self.assertAlmostEqual(left + width, 1, delta=0.003)
        self.assertAlmostEqual(height, 1, delta=0.003)
        studio.settle()
        studio.drag(studio.find('[aria-label="crop, corner 1"]'), 0, 100)
        wait_for(lambda: self.config()["image"]["crop"][1] > 0.1)
        self.assertAlmostEqual(self.config()["image"]["crop"][0], left, delta=0.01)
        studio.settle()
        field = studio.control("image.crop[0]")
        self.assertAlmostEqual(float(field.get_property("value")), left, delta=0.01)

    def test_a_dropped_model_is_turned_and_lit_by_dragging(self):
        studio = self.studio
        model = studio.folder / ".wedge" / "wedge.obj"
        model.parent.mkdir()
        model.write_text("v 0 0 0\nv 9 0 0\nv 0 1 0\nv 0 0 2\nf 1 2 3\nf 1 2 4\nf 2 3 4\nf 1 3 4")
        studio.serve()
        self.browser.get(studio.address)
        wait_for(studio.find("#drop").is_displayed)
        studio.find("#upload").send_keys(str(model))
        studio.settle()
        before = self.config()
        for turns in 1, 2:
            ink = studio.ink()
            studio.drag(studio.find("#paper"), 50, 20)
            wanted = {**before["camera"], "azimuth": before["camera"]["azimuth"] - 20 * turns,
                      "elevation": before["camera"]["elevation"] + 8 * turns}
            wait_for(lambda: self.config()["camera"] == wanted and studio.ink() != ink)
            studio.settle()
        studio.click("Move light")
        studio.drag(studio.find("#paper"), 50, 0)
        wait_for(lambda: self.config()["light"]["azimuth"] == before["light"]["azimuth"] + 20)
        studio.settle()
        studio.click("Undo")
        wait_for(lambda: self.config() == {**before, "camera": wanted})

    def test_a_photos_style_is_chosen_and_its_background_is_painted_away(self):
        studio = self.studio
        studio.open("a.toml", 'version = 2\npage.size = "a6"\n[image]\nfile = "sample:face"\n')
        wait_for(lambda: studio.find('#styles [data-id="lines"] img').get_property("naturalWidth"))
        studio.click("Waves")
        studio.await_text('style = "waves"')
        whole = studio.ink()
        for label, key, count in ("Keep", "keep", 1), ("Cut away", "drop", 1), ("", "drop", 2):
            if label:
                studio.click(label)
            photo = studio.find("#brush image")
            aside = 0 if key == "keep" else (2 * count - 3) * int(0.45 * photo.size["width"])
            ActionChains(self.browser, duration=40).move_to_element_with_offset(
                photo, aside, 0).click_and_hold().move_by_offset(0, -60).release().perform()
            wait_for(lambda: len(self.config()["image"].get(key, [])) == count)
            studio.settle()
        image = self.config()["image"]
        for stroke, x in zip(image["keep"] + image["drop"], (0.5, 0.05, 0.95)):
            self.assertAlmostEqual(stroke[0][0], x, delta=0.01)
            self.assertAlmostEqual(stroke[0][1], 0.5, delta=0.01)
        self.assertNotEqual(studio.ink(), whole)
        studio.click("Undo")
        wait_for(lambda: len(self.config()["image"]["drop"]) == 1)
        studio.settle()
        studio.click("Clear strokes")
        wait_for(lambda: self.config()["image"].keys() == {"file", "style"})


class Plotting(Case):
    def test_an_axidraws_plot_outlives_its_tab_and_edits_and_resumes_after_a_pause(self):
        self.plot_with_a_pause("2.8.1", "")

    def test_so_does_a_grbl_plotters(self):
        self.plot_with_a_pause("grbl", '[plotter]\nmodel = "grbl"\n[gcode]\ntravel = [320, 220]\n')

    def test_an_unfinished_sheet_is_shown_as_it_began(self):
        studio = self.studio
        port = studio.folder / "port"
        board = subprocess.Popen([studio.build / "tests/virtual-board", "2.8.1", port, "0"])
        self.addCleanup(board.kill)
        wait_for(port.exists)
        self.file.write_text(CONFIG)
        plot = "plot a.toml --yes --port ./port --for 9s".split()
        with self.assertRaises(subprocess.CalledProcessError):
            studio.command(*plot)
        left = json.loads(studio.command(*"plot a.toml --resume --dry-run --json".split()))
        studio.open("a.toml", CONFIG.replace("count = 60", "count = 400"))
        edited = studio.ink()
        studio.click("Plot")
        wait_for(lambda: f"dust {left['strokes']} " in studio.words("#dry-run"))
        wait_for(lambda: studio.ink() != edited and "as it began" in studio.words("#plot-news"))

    def test_a_quicker_plot_is_offered_and_taken(self):
        studio = self.studio
        studio.open("a.toml", CONFIG.replace("count = 60", "count = 1500"))
        studio.click("Plot")
        wait_for(lambda: "lifts, would save about" in studio.words("#quicker"))
        studio.click("Make it quicker")
        studio.await_text("bridge = true")
        flags = "--json --set paths.bridge=true --set paths.skip_inked=true".split()
        wanted = json.loads(studio.command("stats", "a.toml", *flags))
        wait_for(lambda: f"dust {wanted['strokes']} " in studio.words("#dry-run"))
        self.assertEqual(studio.words("#quicker"), "")

    def test_a_new_owner_sets_up_tries_and_is_warned_when_the_server_dies(self):
        studio = self.studio
        self.plug_in("grbl")
        port = os.open(studio.folder / "port", os.O_RDWR | os.O_NOCTTY)
        self.addCleanup(os.close, port)
        config = CONFIG + '\n[[family]]\nname = "more"\ncount = 200\n'
        studio.open("a.toml", config, "--machine", "./port")
        studio.click("Plot")
        studio.click("Set up the machine")
        for answer in ("Another GRBL machine", "Go on", "A motor on Z", "Go on", "Yes, it rose",
                       "Go on", "Go on", "To the right", "Go on", "Away from me", *["Go on"] * 5):
            question = wait_for(lambda: answer in studio.words("#plot-buttons")
                                and studio.words("#plot-news"))
            studio.click(answer)
            wait_for(lambda: studio.words("#plot-news") != question)
        wait_for(lambda: "Your machine: Another GRBL machine" in studio.words("#machine"))
        studio.click("Draw a trial")
        studio.click("The pen is fitted")
        wait_for(lambda: "The trial is drawn" in studio.words("#plot-news"))
        Select(studio.find("#plot-pens select")).select_by_value("more")
        wait_for(lambda: "dust" not in studio.words("#dry-run"))
        studio.click("Start plotting")
        wait_for(lambda: "Fit the pen “more”" in studio.words("#plot-news"))
        studio.click("The pen is fitted")
        wait_for(lambda: studio.find("#plot-progress progress").get_property("value") > 2)
        studio.server.kill()
        studio.server.wait()
        fcntl.ioctl(port, termios.TIOCNXCL)  # a real port is freed when its last user dies
        wait_for(lambda: "may be on the paper" in studio.words("#plot-news"))
        studio.serve()
        self.browser.get(studio.address)
        wait_for(lambda: "A sheet is unfinished" in studio.words("#own-cards"))
        studio.click("a")
        studio.click("Plot")
        self.assertEqual(studio.find("#plot-pens select").get_property("value"), "")
        studio.click("Lift the pen")
        wait_for(lambda: "Resume" in studio.words("#plot-buttons")
                 and "paper" not in studio.words("#plot-news"))

    def plug_in(self, firmware):
        port = self.studio.folder / "port"
        board = subprocess.Popen(
            [self.studio.build / "tests/virtual-board", firmware, port, "0.12"],
            stdout=subprocess.PIPE, text=True)
        self.addCleanup(board.kill)
        wait_for(port.exists)
        return board

    def plot_with_a_pause(self, firmware, machine):
        studio = self.studio
        board = self.plug_in(firmware)
        config = CONFIG + '\n[[family]]\nname = "more"\ncount = 200\n' + machine
        studio.open("a.toml", config, "--machine", "./port")
        wanted = json.loads(studio.command("stats", "a.toml", "--json"))
        studio.click("Plot")
        wait_for(lambda: str(wanted["pens"][1]["strokes"]) in studio.words("#dry-run"))
        studio.click("Start plotting")
        wait_for(lambda: "Fit the pen “dust”" in studio.words("#plot-news"))
        studio.click("The pen is fitted")
        self.browser.get("about:blank")
        self.browser.get(studio.address)
        wait_for(lambda: "Fit the pen “more”" in studio.words("#plot-news"))
        studio.type("magnets.angle", "20")
        wait_for(lambda: "angle = 20" in studio.text())
        before = studio.ink()
        studio.click("The pen is fitted")

        def seconds_done():
            return studio.find("#plot-progress progress").get_property("value")
        # The bar shows at once, while the pen may still be on its way to its first stroke.
        first = wait_for(seconds_done)
        wait_for(lambda: seconds_done() > first + 3)
        studio.click("Pause")
        wait_for(lambda: "Paused" in studio.words("#plot-news"))
        wait_for(lambda: studio.ink() != before)
        self.resize(375, 700)
        studio.click("Resume")
        studio.click("The pen is fitted")
        wait_for(lambda: "finished." in studio.words("#plot-news")
                 and "unfinished" not in studio.words("#plot-news"), 300)
        board.terminate()
        seen = json.loads(board.communicate()[0])
        self.assertAlmostEqual(seen["ink_mm"], wanted["pen_down_mm"],
                               delta=0.01 * wanted["pen_down_mm"])
        self.assertEqual((seen["place"], seen["pen_down"], seen["complaints"]), ([0, 0], False, []))
