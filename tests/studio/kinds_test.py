"""Every key of the reference has a control of its kind, which every config can show."""

import re
import shutil

from page_test import Case
from studio import ROOT, wait_for

# What a key takes, by the reference, and what its control must then have. The first match counts.
KINDS = (("true or false", "[type=checkbox]"),
         ("a colour", "[type=color]"),
         ("one of", "select"),
         ("a list, each a list", "button"),
         (r"\[position, value\]", ".chart circle, button"),
         ("name in quotes", "select, .names"),
         ("formula", "textarea.formula, [data-id$=' formula']"),
         ("distribution", "[data-id$=' vary']"),
         (r"a list, each (\[|a (whole )?number)", "[data-id$=' add'], button"),
         (r"\[X, Y\]", "select"),
         (r"^\[", ".wide :is(.number, select, .formula)"),
         ("number|length", ".number"),
         ("^text", "input:not([type], .number), textarea, button.file"))
# inkfield writes these itself, or they have a place of their own on the page.
NOT_IN_THE_FORM = {"extends", "version", "seed", "scene.extends", "shape.traced", "image.hash",
                   "image.pixels", "image.cutout", "terrain.heights", "terrain.track",
                   "solid.triangles", "caption.glyphs", "gravity.preset", "gravity.count"}
# For each key that a config has, the selectors that its control has a match for.
CONTROLS = """
const [selectors, done] = arguments;
(async () => {
  const { doc } = await import("./doc.js");
  const { controlFor } = await import("./control.js");
  const names = { pen: [["a", "a"]], shape: [["a", "a"]], family: [["a", "a"]] };
  const walk = (keys, path) => keys.flatMap((key) => {
    const own = [...path, key.name];
    if (key.entries) return key.entries.flatMap((entry) => walk(entry, own));
    if (!("value" in key)) return walk(key.keys ?? [], own);
    const box = document.createElement("div");
    const naming = { id: "it", label: "it" };
    box.append(...controlFor(key, naming, { names, place: { keys, path } }, () => {})
      .filter(Boolean));
    const isLabelled = !box.querySelector(":is(input, select, textarea):not([aria-label])");
    return [[own.join("."), selectors.filter((it) => isLabelled && box.querySelector(it))]];
  });
  return walk(doc.keys, []);
})().then(done, (error) => done(String(error)));
"""
RARE_KEYS = """version = 2
caption = {}
frame = {}
svg = { fills = "hatch", text = "stroke", hatch = {} }
plotter.model = "grbl"
pen = [{ name = "a" }]
shape = [{ name = "l", svg = "logo.svg", id = "part", outline = "a" }]
terrain = { file = "hills.tif", route = "run.gpx", lines = "contours" }
solid = [{ mesh = "a.obj" }]
scene = [{ name = "s", image = { file = "sample:face", style = "squiggle", path = "rows" } }]
"""


def reference():
    table = ""
    for line in (ROOT / "docs/keys.md").read_text().splitlines():
        if line.startswith("## "):
            table = "".join(re.findall(r"^## `?\[+([\w.]+)\]", line)) + "."
            if "{" in line:
                return
        elif row := re.match(r"\| `(\w+)` \| ([^|]*) \|", line):
            yield (table + row[1]).lstrip("."), row[2]


class Kinds(Case):
    def test_every_key_has_a_labelled_control_of_its_kind(self):
        studio, folder = self.studio, self.studio.folder
        for config in *ROOT.glob("configs/*.toml"), *ROOT.glob("tests/frozen/*.toml"):
            shutil.copy(config, folder)
        shutil.copy(ROOT / "tests/depth/hills.tif", folder)
        (folder / "rare.toml").write_text(RARE_KEYS)
        (folder / "a.obj").write_text("v 0 0 0\nv 9 0 0\nv 0 1 2\nf 1 2 3")
        (folder / "logo.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg"><rect id="part" width="9" height="9"/></svg>')
        (folder / "run.gpx").write_text(
            '<gpx><rte><rtept lat="60.004" lon="7.01"/><rtept lat="60.01" lon="7.03"/></rte></gpx>')
        studio.serve()
        self.browser.get(studio.address)
        found = {}
        for config in sorted(folder.glob("*.toml")):
            self.browser.execute_script("location.hash = arguments[0]", config.name)
            wait_for(lambda: studio.text() == config.read_text() and studio.words("#form"))
            for key, matches in self.browser.execute_async_script(
                    CONTROLS, [selector for _, selector in KINDS]):
                found.setdefault(re.sub(r"^scene\.(?=\w+\.)", "", key), []).append(matches)
        keys = [(key, kind) for key, kind in reference() if key not in NOT_IN_THE_FORM]
        self.assertGreater(len(keys), 250)
        for key, kind in keys:
            with self.subTest(key):
                wanted = next(selector for words, selector in KINDS if re.search(words, kind))
                self.assertTrue(all(wanted in matches for matches in found[key]), kind)
