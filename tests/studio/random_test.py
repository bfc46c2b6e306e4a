"""Seeded random edits through the controls and handles, checked against the text and `render`."""

import json
import os
import random
import re
import tomllib

from selenium.common.exceptions import (ElementClickInterceptedException,
                                        ElementNotInteractableException,
                                        MoveTargetOutOfBoundsException,
                                        StaleElementReferenceException)
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from page_test import Case
from studio import ROOT, wait_for

HEAD = '# Mine.\nversion = 2\n\n[page]\nsize = "a6"   # a card\nmargin = 8\n\n'
SCENES = HEAD + """# The two inks.
[[pen]]
name = "sage"   # first

[[pen]]
name = "gold"

[[shape]]   # the word
name = "word"
text = "Hi"
width = 40
outline = "gold"

[simulation]
steps = 40

[magnets]
count = 3   # few
power = { values = [-1, 1], weights = [1, 2] }

# At the back.
[[family]]
name = "dust"
count = 30
spawn = { shape = "disc", radius = 30 }   # round
pen = { by = "age", curve = [[0, "sage"], [0.5, "gold"]] }

# In front.
[[scene]]
name = "sea"
hides = 1   # a margin
simulation.steps = 30
wind.turbulence = 0.02
family = [{ name = "foam", count = 12 }]
"""
RIBBONS = HEAD + """[params]
k = 30   # the scale

[simulation]
steps = 40

[field]
direction = "sin(x / k)"   # waves

[[family]]   # wide
name = "bands"
mark = "ribbon"
count = 25
width = { min = 1, max = 3 }

[[family]]
name = "threads"
count = 20   # thin

[curve_force]   # a little
"""
DEPTH = HEAD + """[[pen]]
name = "ink"
width = 0.9   # quick

[[solid]]   # a ball
sphere = 20

[[shape]]
name = "frame"
size = [40, 40]   # for the photo
center = [40, 0]

[[scene]]
name = "photo"
inside = "frame"
image = { file = "face.png", style = "squiggle" }   # her
"""
THINGS = ("Words, kept clear", "Bold letters", "Circle", "Border", "Scene in front", "Obstacle",
          "More lines", "Magnets", "Wind", "Flow round shapes", "Formula field")
# Null until the page has caught up with its text.
STATE = """
const done = arguments[0];
(async () => {
  const { doc, inTurn, keysMatch, readForm } = await import("./doc.js");
  const { isChanging } = await import("./changes.js");
  await inTurn(readForm);
  if (doc.fault) return { fault: doc.fault.message };
  const { shownPicture } = await import("./rendering.js");
  const picture = shownPicture();
  if (isChanging() || !keysMatch() || !picture?.report || document.querySelector(".stale"))
    return null;
  const controls = [...document.querySelectorAll("#form :is(input, select, textarea)")].map(
    (own) => [own.dataset.id, own.type === "checkbox" ? own.checked : own.value]);
  return { text: doc.text, report: picture.report, controls,
           floats: picture.layers.reduce((sum, layer) => sum + layer.floats, 0),
           isBlank: !document.querySelector(".part") };
})().then(done);
"""
MISSES = (ElementClickInterceptedException, ElementNotInteractableException,
          MoveTargetOutOfBoundsException, StaleElementReferenceException)


def value_at(config, key):
    for name, index in re.findall(r"(\w+)|\[(\d+)\]", key):
        try:
            config = config[name] if name else config[int(index)]
        except (KeyError, IndexError, TypeError):
            return None
    return config


class RandomEdits(Case):
    def any_of(self, selector):
        shown = self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].filter((own) => "
            "own.checkVisibility() && !own.disabled)", selector)
        return self.random.choice(shown) if shown else None

    def click_any(self, selector):
        if target := self.any_of(selector):
            target.click()

    def choose(self):
        self.click_any("[data-part]")
        for _ in range(2):
            self.click_any("#form details:not([open]) > summary")

    def slide(self):
        if slider := self.any_of("#form [type=range]"):
            slider.send_keys(self.random.choice((Keys.ARROW_LEFT, Keys.ARROW_RIGHT)) * 3)

    def type_number(self):
        if field := self.any_of("#form .number"):
            now = field.get_property("value")
            number = float(now if re.fullmatch(r"[-\d.e]+", now) else 2)
            field.send_keys(Keys.CONTROL, "a", Keys.NULL,
                            f"{number * self.random.uniform(0.6, 1.3) + 0.1:.3g}", Keys.ENTER)

    def pick(self):
        if field := self.any_of('#form select:not([data-id^="page.size"], [data-id$="_for"])'):
            Select(field).select_by_index(self.random.randrange(len(Select(field).options)))

    def press(self):
        self.click_any('#form :is([type=checkbox], button:not(.file, [data-id*="image."], '
                       '[aria-label^="Reset Paper"]))')

    def drag(self):
        if knob := self.any_of("#handles button, #form .chart circle"):
            self.browser.execute_script("arguments[0].scrollIntoView({block: 'nearest'})", knob)
            self.studio.drag(knob, self.random.randint(-30, 30), self.random.randint(-30, 30))

    def arrange(self):
        self.click_any('#part-actions button:not([data-id="Rename"]), #parts .chosen .quiet')

    def add(self):
        self.studio.find("#add").click()
        self.studio.click(self.random.choice(THINGS))

    def undo(self):
        self.click_any("#undo, #redo")

    def reload(self):
        text = self.studio.text()
        self.browser.refresh()
        self.studio.settle()
        self.assertEqual(self.studio.text(), text)

    def change_tab(self):
        """The tab that is left saves, and the other must then show that."""
        text = self.studio.text()
        self.studio.click("Save")
        wait_for(lambda: self.file.read_text() == text)
        self.tabs.reverse()
        self.browser.switch_to.window(self.tabs[0])
        wait_for(lambda: self.studio.text() == text)

    def settled(self):
        """A mistaken number may show as a fault, and is then undone."""
        if self.browser.find_elements(By.CSS_SELECTOR, "#question[open]"):
            self.studio.find("#question .primary").click()
        while "fault" in (state := wait_for(lambda: self.browser.execute_async_script(STATE))):
            self.assertNotRegex(self.studio.words("#fault"), r"--[a-z]|[a-z]_[a-z]|[a-z]\.[a-z]")
            self.studio.click("Undo")
        return state

    def check(self, state, comments):
        config = tomllib.loads(state["text"])
        for key, shown in state["controls"]:
            value = value_at(config, key) if " " not in key else None
            if isinstance(value, (bool, str)) and not re.match(r"[\d.]+ ?[a-z]+$", str(value)):
                self.assertEqual(shown, value, key)
            elif isinstance(value, (int, float)) and shown != "no limit":
                self.assertAlmostEqual(float(shown), value, delta=abs(value) / 1000, msg=key)
        self.assertEqual([own for own in comments if own not in state["text"]], [])
        self.assertIsNone(self.studio.server.poll())
        if state["isBlank"]:
            return
        (self.studio.folder / "probe.toml").write_text(state["text"])
        wanted = json.loads(self.studio.command("render", "probe.toml", "-o", "p.svg", "--json"))
        self.assertEqual(state["report"]["fingerprint"], wanted["fingerprint"])
        self.assertEqual(state["floats"], wanted["strokes"] + 2 * wanted["points"])

    def edit(self, config, seed):
        studio = self.studio
        self.random = random.Random(seed + int(os.environ.get("INKFIELD_SEED", 0)))
        (studio.folder / "face.png").write_bytes((ROOT / "configs/photos/face.png").read_bytes())
        studio.open("a.toml", config)
        self.tabs = [self.browser.current_window_handle]
        self.addCleanup(self.browser.switch_to.window, self.tabs[0])
        self.browser.switch_to.new_window()
        self.tabs.insert(0, self.browser.current_window_handle)
        self.addCleanup(lambda tab: (self.browser.switch_to.window(tab), self.browser.close()),
                        self.tabs[0])
        self.browser.get(studio.address)
        studio.settle()
        steps = {self.slide: 4, self.type_number: 3, self.pick: 3, self.press: 4, self.drag: 4,
                 self.arrange: 3, self.add: 1.5, self.undo: 2, self.reload: 0.5,
                 self.change_tab: 0.7}
        text, edits = config, 0
        while edits < 70:
            step, = self.random.choices(list(steps), list(steps.values()))
            try:
                if self.random.random() < 0.5:
                    self.choose()
                step()
            except MISSES:  # as when a person clicks while the panel is being built
                pass
            state = self.settled()
            with self.subTest(step=step.__name__, before=text, after=state["text"]):
                self.check(state, re.findall("#.*", config))
            edits += state["text"] != text
            text = state["text"]


class OfScenes(RandomEdits):
    def test_scenes_and_shapes(self):
        self.edit(SCENES, 1)


class OfRibbons(RandomEdits):
    def test_ribbons_formulas_and_rules(self):
        self.edit(RIBBONS, 2)


class OfDepth(RandomEdits):
    def test_a_solid_and_a_photo(self):
        self.edit(DEPTH, 3)
