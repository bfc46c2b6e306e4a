// What has been made of the open config, and the stars of its series.

import { doc, stemOf } from "./doc.js";
import { button, element } from "./dom.js";
import { upload } from "./server.js";
import { goTo } from "./start.js";

/** @param {string[]} parts */
const addressOf = (parts) => `/output/${parts.map(encodeURIComponent).join("/")}`;
/** Where the series' page keeps them, as "NAME-SEED FINGERPRINT". @param {string} name */
const starsKey = (name) => `inkfield stars ${addressOf([stemOf(name), "index.html"])}`;

/** Those of the drawings that the series has now, in the edition's order. */
export async function starredDrawings() {
  const response = await fetch(addressOf([stemOf(), "manifest.csv"]));
  const manifest = response.ok ? await response.text() : "";
  /** @type {string[]} */
  const stars = JSON.parse(localStorage.getItem(starsKey(doc.name)) ?? "[]");
  return stars.flatMap((star) => {
    const [, name, seed, fingerprint] = star.match(/^(.*-(\d+)) (\w+)$/) ?? [];
    const row = manifest.split("\n").find((own) => own.startsWith(`${seed},${fingerprint},`));
    return row?.includes(name.replaceAll('"', '""')) ? [{ seed, fingerprint }] : [];
  });
}

/** @param {string} from @param {string} to */
export function moveStars(from, to) {
  const stars = localStorage.getItem(starsKey(from));
  /** @type {string[]} */
  const old = JSON.parse(stars ?? "[]");
  // The drawings keep their names until they are drawn again.
  const renamed = old.map((star) => star.replace(/^.*(?=-\d+ \w+$)/, () => stemOf(to)));
  localStorage.setItem(starsKey(to), JSON.stringify([...new Set([...old, ...renamed])]));
}

/** Opens a copy in the folder, where its sheet's journal can lie beside it. @param {string[]} path */
async function openToPlot(path) {
  const bytes = await (await fetch(addressOf(path))).blob();
  const name = await upload(new File([bytes], path[path.length - 1]));
  document.querySelector("dialog[open]")?.closest("dialog")?.close();
  await goTo({ name });
}

/** @param {Made} made @param {string} file */
function rowOf({ folder, files, hasPage }, file) {
  const path = [...folder, file];
  const preview = file.replace(/\.svg$/, ".png");
  const isDrawing = preview !== file;
  return element(
    "li",
    {},
    isDrawing &&
      files.includes(preview) &&
      element("img", { src: addressOf([...folder, preview]), alt: "", loading: "lazy" }),
    isDrawing &&
      hasPage &&
      element("img", {
        src: addressOf([...folder, "thumbnails", file.replace(/svg$/, "jpg")]),
        alt: "",
        loading: "lazy",
      }),
    file.endsWith(".mp4") &&
      element("video", { src: addressOf(path), controls: true, preload: "metadata" }),
    file.endsWith(".gif") && element("img", { src: addressOf(path), alt: "" }),
    element("a", { href: addressOf(path), download: file }, file),
    file === "sheet.pdf" && element("small", {}, "A contact sheet, to print"),
    isDrawing &&
      button("Open to plot", () => openToPlot(path), { "aria-label": `Open ${file} to plot` }),
  );
}

/** A folder's page and its files. @param {Made} made */
export const listingOf = (made) =>
  element(
    "section",
    { className: "made" },
    element("h3", {}, `output/${made.folder.join("/")}`),
    made.hasPage &&
      element(
        "a",
        { href: addressOf([...made.folder, "index.html"]), target: "_blank" },
        "Open its page",
      ),
    element(
      "ul",
      {},
      ...made.files.filter((file) => !file.endsWith(".png")).map((file) => rowOf(made, file)),
    ),
  );
