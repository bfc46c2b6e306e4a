// Exporting a file, and drawing a series.

import { doc, isOfAnSvg, on, source } from "./doc.js";
import { askPerson, byId, element, fill, inputById, notify } from "./dom.js";
import { textIsReady } from "./editor.js";
import { save } from "./saving.js";
import { ask, askBlob, catalogue } from "./server.js";

let stem = "";
const seriesNews = element("div", { "aria-live": "polite" });
/** @type {SeriesStatus} */
let series = { state: "idle" };

const format = element(
  "select",
  { id: "format" },
  ...catalogue.formats.map((own) => element("option", { value: own }, own.slice(1).toUpperCase())),
);
const dpi = element("input", { value: "150", inputMode: "decimal", size: 6 });
const dpiRow = element("label", { hidden: true }, "Pixels to the inch", dpi);
format.onchange = () => (dpiRow.hidden = format.value !== ".png");

async function exportFile() {
  if (
    (await askPerson(
      "Export",
      [element("label", {}, "Format", format), dpiRow],
      ["Cancel", "Download"],
    )) !== "Download"
  )
    return;
  await textIsReady();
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

const seeds = element("input", { id: "series-seeds", value: "1..20" });

async function drawSeries() {
  await textIsReady();
  const isUnderWay = series.state === "drawing";
  const go = isUnderWay ? "Stop drawing" : doc.text === doc.base ? "Draw" : "Save and draw";
  const body = [
    element("p", { className: "soft" }, "One drawing for each seed, with a page to choose from."),
    !isUnderWay && element("label", {}, "Seeds", seeds),
    seriesNews,
  ];
  if ((await askPerson("Series", body, isUnderWay ? [go, "Close"] : ["Close", go])) !== go) return;
  if (isUnderWay) return void (await ask("series"));
  if (doc.text !== doc.base && !(await save())) return;
  await ask("series", { name: doc.name, seeds: seeds.value });
  showSeries({ state: "drawing", share: 0 });
  await askPerson("Series", [seriesNews], ["Close"]);
}

/** @param {SeriesStatus} now */
function showSeries(now) {
  if (JSON.stringify(now) === JSON.stringify(series)) return;
  if (series.state === "drawing" && now.state !== "drawing" && !seriesNews.checkVisibility())
    notify(now.message ?? "The series has ended. Its page is under Series.");
  series = now;
  byId("show-series").textContent =
    now.state === "drawing" ? `Series ${Math.round(100 * (now.share ?? 0))}%` : "Series";
  fill(
    seriesNews,
    now.state === "drawing" && element("progress", { value: now.share, "aria-label": "Series" }),
    now.page &&
      element(
        "a",
        { href: `output/${encodeURIComponent(now.page)}/index.html`, target: "_blank" },
        `Open the page of output/${now.page}`,
      ),
    now.message && element("p", { className: "fault" }, now.message),
  );
}

byId("show-export").onclick = exportFile;
byId("show-series").onclick = drawSeries;
on("news", (/** @type {News} */ news) => showSeries(news.series));
on("exact", (/** @type {Picture} */ picture) => (stem = picture.stem ?? ""));
on("text", () => (stem = ""));
on("open", () => (inputById("show-series").disabled = isOfAnSvg()));
