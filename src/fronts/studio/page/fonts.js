// Choosing a font by its looks.

import { askPerson, button, element, svgElement } from "./dom.js";
import { fileKinds, pickFile } from "./file_kinds.js";
import { named } from "./inputs.js";
import { ask } from "./server.js";

/** Draws a font's sample once its row comes into view. @param {Element} row @param {string} font @param {string} text */
async function showSample(row, font, text) {
  /** @type {{path: string, width: number, isStroke: boolean} | null} */
  const sample = await ask("fonts", { font, text }).catch(() => null);
  const picture = sample
    ? svgElement(
        "svg",
        {
          viewBox: `-10 -90 ${Math.max(sample.width + 20, 1100)} 130`,
          preserveAspectRatio: "xMinYMid meet",
          class: sample.isStroke ? "stroked" : "",
        },
        svgElement("path", { d: sample.path }),
      )
    : element("span", { className: "soft" }, "It lacks some of these letters.");
  row.append(picture);
}

/** @param {string | null} chosen @param {string | null} words  null if only a single-stroke font will do @param {Setter} set */
async function chooseFont(chosen, words, set) {
  /** @type {{builtIn: string[], files: string[], installed: string[]}} */
  const { builtIn, files, installed } = await ask("fonts");
  const text = words?.split("\n")[0].slice(0, 40) || "Handmade, 12 June";
  const fonts =
    words === null
      ? [...builtIn.filter((name) => !name.startsWith("DejaVu")), ...files]
      : [...builtIn, ...files, ...installed];
  const watcher = new IntersectionObserver((sightings) => {
    for (const { target } of sightings.filter((own) => own.isIntersecting)) {
      watcher.unobserve(target);
      showSample(target, target.getAttribute("aria-label") ?? "", text);
    }
  });
  const rows = fonts.map((font) => {
    const pick = () => row.closest("dialog")?.close(`\t${font}`);
    const row = element(
      "button",
      {
        onclick: pick,
        autofocus: font === chosen,
        "aria-label": font,
        "aria-pressed": String(font === chosen),
      },
      element("small", {}, font),
    );
    watcher.observe(row);
    return row;
  });
  const fromFile = "From a file…";
  const answer = await askPerson(
    "Font",
    [element("div", { className: "fonts" }, ...rows)],
    [fromFile, "Cancel"],
  );
  watcher.disconnect();
  const font =
    answer === fromFile
      ? await pickFile(fileKinds.font)
      : answer.startsWith("\t") && answer.slice(1);
  if (font) set(font);
}

/** @param {string | null} font @param {Naming} naming @param {string | null} words @param {Setter} set */
export const fontControl = (font, naming, words, set) =>
  button(font?.split("/").at(-1) || "Hershey Sans", () => chooseFont(font, words, set), {
    className: "file",
    title: "Choose a font",
    ...named(naming),
  });
