"""The way to paper: series, editions, guest lists, sheets, tiles, films and warnings."""

import csv

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from page_test import CONFIG, Case
from studio import wait_for

KINDS = ["Series", "Edition", "Guest list", "Sheets", "Tiles", "Film", "Calibrate"]
JOB = 'import("./server.js").then(({ ask }) => ask("news")).then(({ job }) => arguments[0](job))'


class Making(Case):
    def make(self, kind, *labels):
        studio = self.studio
        studio.click(kind)
        studio.find(f'#make-kinds [aria-pressed="true"]:nth-child({KINDS.index(kind) + 1})')
        before = self.browser.execute_async_script(JOB)["number"]
        studio.find("#make-form [type=submit]").click()
        for label in labels:
            studio.click(label)
        job = wait_for(lambda: (own := self.browser.execute_async_script(JOB))["number"] > before
                       and own["state"] != "working" and own)
        self.assertEqual(job["state"], "done", job)
        wait_for(lambda: "Done" in studio.words("#make-news") and studio.words("#made"))

    def column(self, folder, name):
        rows = (self.studio.folder / "output" / folder / "manifest.csv").read_text().splitlines()
        return [row[name] for row in csv.DictReader(rows)]

    def star(self, *places):
        back = self.browser.current_url
        self.browser.get(self.studio.find("#made a").get_property("href"))
        for place in places:
            self.browser.find_elements(By.CSS_SELECTOR, "#grid .star")[place].click()
        self.browser.get(back)
        self.studio.click("Make")

    def test_each_config_has_its_series_and_an_edition_is_made_of_its_stars(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.click("Make")
        studio.find("#series-seeds").send_keys(Keys.BACKSPACE * 2 + "4")
        self.make("Series")
        self.star(2, 0)
        self.make("Edition")
        self.assertEqual(self.column("a-edition", "seed"), ["3", "1"])
        self.assertIn("certificates.pdf", studio.words("#made"))
        studio.click("Series")
        wait_for(lambda: "edition" not in studio.words("#made"))
        self.star(1)
        self.make("Edition", "Replace")
        self.assertEqual(self.column("a-edition", "seed"), ["3", "1", "2"])
        for label in "Close", "File", "Rename…":
            studio.click(label)
        studio.find("#answer").send_keys("c" + Keys.ENTER)
        wait_for(lambda: studio.words("#name") == "c.toml")
        studio.click("Make")
        self.make("Series")
        self.star()
        self.make("Edition", "Replace")
        self.assertEqual(self.column("c-edition", "name"), ["c-3", "c-1", "c-2"])
        for name, has_page in ("b.toml", False), ("c.toml", True):
            studio.server.terminate()
            studio.server.wait()
            studio.open(name, CONFIG)
            studio.click("Make")
            wait_for(lambda: studio.words("#make-form"))
            self.assertEqual("Open its page" in studio.words("#made"), has_page)

    def test_a_stopped_series_claims_no_page(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.click("Make")
        studio.find("#series-seeds").send_keys("000")
        studio.click("Draw the series")
        studio.click("Stop")
        wait_for(lambda: "Stopped" in studio.words("#make-news"))
        self.assertEqual(studio.words("#made"), "")
        self.browser.get(studio.address.replace("/?", "/output/a/index.html?"))
        self.assertTrue(studio.words("body").startswith("There is no such file"))

    def test_a_guest_list_goes_to_sheets_and_one_opens_to_plot(self):
        studio = self.studio
        studio.open("a.toml", CONFIG + '[plotter]\nmodel = "a3"\n')
        guests = studio.folder / ".elsewhere" / "guests.csv"
        guests.parent.mkdir()
        studio.click("Make")
        studio.click("Guest list")
        studio.click("Add {name}")
        studio.await_text("{name}")
        for run, names in (1, ["Ada", "Юлия", "Bo", "Cy", "Di"]), (2, ["Ada", "Eve"]):
            guests.write_text("Name\n" + "\n".join(names))
            studio.click("Guest list")
            studio.click("Choose the list")
            studio.find("#picker").send_keys(str(guests))
            wait_for(lambda: ("guests.csv", "guests-2.csv")[run - 1] in studio.words("#make-form"))
            self.make("Guest list")
            self.assertEqual(self.column("a-cards", "data.Name"), names)
            self.make("Sheets")
        sheets = sorted(str(file.relative_to(studio.folder / "output/a-files"))
                        for file in studio.folder.glob("output/a-files/*/*.svg"))
        self.assertEqual(sheets, ["1-sheets/a-sheets-1.svg", "1-sheets/a-sheets-2.svg",
                                  "2-sheets/a-sheets.svg"])
        studio.click("Open a-sheets.svg to plot")
        wait_for(lambda: studio.words("#name") == "a-sheets.svg.toml")
        studio.click("Plot")
        wait_for(lambda: "dust" in studio.words("#dry-run"))

    def test_tiles_a_film_and_a_test_sheet_are_of_the_unsaved_picture(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        studio.type("magnets.angle", "70")
        studio.await_text("angle = 70")
        studio.click("Make")
        self.make("Tiles")
        studio.command(*"tile a.toml --set magnets.angle=70 --marks -o own.svg".split())
        self.assertEqual((studio.folder / "output/a-files/1-tiles/a-tiles.svg").read_bytes(),
                         (studio.folder / "own.svg").read_bytes())
        studio.click("Film")
        studio.find("#seconds").send_keys(Keys.BACKSPACE * 2, Keys.DELETE * 2, "1")
        self.make("Film")
        wait_for(lambda: studio.find("#made video").get_property("duration") == 1)
        self.make("Calibrate")
        self.assertIn("a-test.svg", studio.words("#made"))
        self.assertEqual(self.file.read_text(), CONFIG)

    def test_export_warns_and_the_picture_shows_what_the_limit_took(self):
        studio = self.studio
        studio.open("a.toml", CONFIG.replace("count = 60", "count = 900").replace("= 40", "= 4")
                    + '[gcode]\npen_up = "M5"\npen_down = "M3"\n[[pen]]\nname = "a"\nheight = 20\n')
        ink = studio.ink()
        for shows in True, False:
            studio.control("removed").click()
            wait_for(lambda: (studio.ink() != ink) == shows)
        studio.click("Export")
        Select(studio.find("#format")).select_by_value(".gcode")
        wait_for(lambda: "heights are ignored" in studio.words("#question"))
