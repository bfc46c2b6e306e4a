// The start screen.

import { on } from "./doc.js";
import { byId, element, fill, inputById } from "./dom.js";
import { titleOf } from "./format.js";
import { ask, loadThumbnail, upload } from "./server.js";

/** @param {object} request  for a file, or a built-in config */
async function goTo(request) {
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
  const { documents, unfinished, builtIns } = await ask("start");
  const own = documents.map((name) =>
    cardOf(
      name.replace(/\.toml$/i, ""),
      unfinished.includes(name) ? "A sheet is unfinished." : "",
      { name },
    ),
  );
  const examples = builtIns.map(({ name, about }) =>
    cardOf(titleOf(name.replaceAll("-", " ")), about.replaceAll("`", ""), { builtIn: name }),
  );
  byId("own").hidden = own.length === 0;
  fill(byId("own-cards"), ...own.map(({ card }) => card));
  fill(byId("built-in-cards"), ...examples.map(({ card }) => card));
  // One at a time, so that little is in the way once a picture is chosen.
  for (const { card, load } of [...own, ...examples]) {
    if (card.isConnected && !byId("start").hidden) await load();
  }
}

/** @param {FileList | null | undefined} files */
async function take(files) {
  if (files?.length) await goTo({ name: await upload(files[0]) });
}

inputById("upload").onchange = () =>
  take(inputById("upload").files).finally(() => (inputById("upload").value = ""));
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  byId("drop").classList.add("over");
});
addEventListener("dragleave", () => byId("drop").classList.remove("over"));
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  byId("drop").classList.remove("over");
  take(event.dataTransfer.files);
});
on("news", (/** @type {News} */ { plot }) => {
  const line = byId("plot-elsewhere");
  const href = `#${encodeURIComponent(plot.name ?? "")}`;
  line.hidden = !plot.hasInk || (plot.state !== "drawing" && plot.state !== "waiting");
  if (line.querySelector("a")?.getAttribute("href") !== href)
    fill(line, element("a", { href }, plot.name), " is being plotted.");
});
