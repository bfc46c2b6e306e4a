// A photo in each of its styles, to choose from.

import { change } from "./changes.js";
import { doc, on, source } from "./doc.js";
import { byId, element, refill } from "./dom.js";

import { titleOf, toToml } from "./format.js";
import { keyNamed, photoInHand, sceneNumberOf } from "./parts.js";
import { loadThumbnail } from "./server.js";

/** Counts the texts, so that the thumbnails of an older one are given up. */
let round = 0;
/** What the thumbnails were last drawn from, less its style. */
let shownText = "";
/** @type {Map<string, HTMLImageElement>} */
const images = new Map();

const styleKey = () => keyNamed(photoInHand()?.keys ?? [], "style");
const photoPath = () => photoInHand()?.path ?? [];

/** @param {string} style */
function buttonFor(style) {
  if (!images.has(style)) images.set(style, element("img", { alt: "" }));
  const choose = () => change([{ path: [...photoPath(), "style"], toml: toToml(style) }]);
  return element(
    "button",
    { onclick: choose, "aria-pressed": String(style === styleKey()?.value), "data-id": style },
    images.get(style),
    titleOf(style),
  );
}

function showButtons() {
  const styles = styleKey()?.choices ?? [];
  byId("styles").hidden = styles.length === 0;
  refill(byId("styles"), ...styles.map(buttonFor));
}

async function drawThumbnails() {
  const own = ++round;
  const text = photoPath().join() + doc.stamp + doc.text.replace(/^style\s*=.*\n?/m, "");
  if (text === shownText || !styleKey()) return;
  shownText = "";
  for (const [style, image] of images) {
    await loadThumbnail(image, { ...source(), style, scene: sceneNumberOf(photoPath()) });
    if (own !== round || !doc.name) return;
  }
  shownText = text;
}

on("form", showButtons);
on("selection", () => {
  showButtons();
  drawThumbnails();
});
on("text", () => ++round);
on("exact", drawThumbnails);
on("open", () => {
  images.clear();
  shownText = "";
  showButtons();
});
