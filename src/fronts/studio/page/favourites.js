// Pictures that are kept beside this one, to compare and to return to.

import { doc, on } from "./doc.js";
import { button, byId, element, refill } from "./dom.js";
import { textIsReady } from "./editor.js";
import { ask, loadThumbnail } from "./server.js";
import { fillWall, moveTo, showWall } from "./wall.js";

/** @type {string[]} */
let texts = [];
/** @type {Map<string, HTMLImageElement>} */
const images = new Map();

/** @param {{text: string, isKept: boolean} | {}} wish */
async function update(wish = {}) {
  const { name } = doc;
  const kept = await ask("favourites", { name, ...wish });
  if (name !== doc.name) return;
  texts = kept;
  show();
  for (const [text, image] of images) {
    if (!image.src && texts.includes(text))
      await loadThumbnail(image, { name, text, slot: "favourite" });
  }
}

export async function forgetFavourites() {
  for (const text of texts) await ask("favourites", { name: doc.name, text, isKept: false });
}

async function keep() {
  await textIsReady();
  await update({ text: doc.text, isKept: true });
}

/** @type {import("./wall.js").Wall} */
const wall = {
  title: "Favourites",
  tools: () => [],
  tiles: () => [
    ...texts.map((text, i) => ({ label: `Favourite ${i + 1}`, textOf: () => text })),
    ...(texts.includes(doc.text) ? [] : [{ label: "This picture", textOf: () => doc.text }]),
  ],
};

/** @param {string} text @param {number} index */
function cardOf(text, index) {
  if (!images.has(text)) images.set(text, element("img", { alt: "" }));
  const label = `favourite ${index + 1}`;
  const forget = () => update({ text, isKept: false }).then(fillWall);
  return element(
    "li",
    {},
    element(
      "button",
      {
        onclick: () => moveTo(text),
        "aria-label": `Go to ${label}`,
        "aria-current": String(text === doc.text),
        "data-id": label,
      },
      images.get(text),
    ),
    button("Forget", forget, { className: "quiet", "aria-label": `Forget ${label}` }),
  );
}

function show() {
  refill(
    byId("favourites"),
    element("h2", {}, "Favourites"),
    element(
      "div",
      { className: "buttons" },
      button("Keep this one", keep, {
        disabled: texts.includes(doc.text) || doc.fault !== null,
        "data-id": "keep",
      }),
      texts.length > 0 && button("Compare", () => showWall(wall), { "data-id": "compare" }),
    ),
    element("ul", {}, ...texts.map(cardOf)),
  );
}

on("fault", show);
on("exact", () => doc.isMoving || update());
on("open", () => {
  texts = [];
  images.clear();
  show();
});
