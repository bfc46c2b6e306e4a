// The start screen.

import { on } from "./doc.js";
import { byId, element, fill } from "./dom.js";
import { titleOf } from "./format.js";
import { ask, loadThumbnail } from "./server.js";
import { inWords } from "./words.js";

/** @param {object} request  for a file, or a built-in config */
export async function goTo(request) {
  location.hash = encodeURIComponent((await ask("open", request)).name);
}

/** @param {string} title @param {string} about @param {object} request */
function cardOf(title, about, request) {
  const image = element("img", { alt: "" });
  const card = element(
    "button",
    { onclick: () => goTo(request) },
    image,
    element("strong", {}, title),
    element("span", { className: "soft" }, about),
  );
  return { card, load: () => loadThumbnail(image, request) };
}

export async function showStart() {
  /** @type {Catalogue} */
  const { documents, unfinished, unsaved, builtIns } = await ask("start");
  const own = documents.map((name) =>
    cardOf(
      name.replace(/\.toml$/i, ""),
      unfinished.includes(name)
        ? "A sheet is unfinished."
        : unsaved.includes(name)
          ? "Not saved yet."
          : "",
      { name },
    ),
  );
  const examples = builtIns.map(({ name, about }) =>
    cardOf(titleOf(name.replaceAll("-", " ")), inWords(about), { builtIn: name }),
  );
  byId("own").hidden = own.length === 0;
  fill(byId("own-cards"), ...own.map(({ card }) => card));
  fill(byId("built-in-cards"), ...examples.map(({ card }) => card));
  // One at a time, so that little is in the way once a picture is chosen.
  for (const { card, load } of [...own, ...examples]) {
    if (card.isConnected && !byId("start").hidden) await load();
  }
}

byId("blank").onclick = () => goTo({ isBlank: true });
on("news", (/** @type {News} */ { plot }) => {
  const line = byId("plot-elsewhere");
  const href = `#${encodeURIComponent(plot.name ?? "")}`;
  line.hidden = !plot.hasInk || (plot.state !== "drawing" && plot.state !== "waiting");
  if (line.querySelector("a")?.getAttribute("href") !== href)
    fill(line, element("a", { href }, plot.name), " is being plotted.");
});
