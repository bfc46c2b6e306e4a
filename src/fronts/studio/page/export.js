// Exporting a file.

import { doc, isOfAnSvg, on, source } from "./doc.js";
import { askPerson, byId, element, fill } from "./dom.js";
import { shortened, textIsReady } from "./editor.js";
import { ask, askBlob, catalogue } from "./server.js";

let stem = "";
const warnings = element("div", { role: "status" });

const format = element(
  "select",
  { id: "format" },
  ...catalogue.formats.map((own) => element("option", { value: own }, own.slice(1).toUpperCase())),
);
const dpi = element("input", { value: "150", inputMode: "decimal", size: 6 });
const dpiRow = element("label", { hidden: true }, "Pixels to the inch", dpi);
format.onchange = showFormat;

async function showFormat() {
  dpiRow.hidden = format.value !== ".png";
  fill(warnings);
  const file = `a${format.value}`;
  /** @type {string[]} */
  const texts =
    (await ask("file", { ...source(), file, onlyWarnings: true }).catch((error) => [
      error.message,
    ])) ?? [];
  if (file.endsWith(format.value))
    fill(warnings, ...texts.map((text) => element("p", { className: "warning" }, shortened(text))));
}

async function exportFile() {
  await textIsReady();
  showFormat();
  if (
    (await askPerson(
      "Export",
      [element("label", {}, "Format", format), dpiRow, warnings],
      ["Cancel", "Download"],
    )) !== "Download"
  )
    return;
  const file =
    (stem || doc.name.replace(/(\.svg)?\.toml$/i, "")) +
    (isOfAnSvg() ? "-plot" : "") +
    format.value;
  const bytes = await askBlob("file", {
    ...source(),
    file,
    dpi: dpiRow.hidden ? 150 : Number(dpi.value) || 0,
  });
  if (!bytes) return;
  const link = element("a", { href: URL.createObjectURL(bytes), download: file });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

byId("show-export").onclick = exportFile;
on("exact", (/** @type {Picture} */ picture) => (stem = picture.stem ?? ""));
on("text", () => (stem = ""));
