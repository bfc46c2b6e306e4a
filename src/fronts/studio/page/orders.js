// The form for each thing that the studio makes of a picture.

import { add, guestsName } from "./adding.js";
import { doc, isOfAnSvg } from "./doc.js";
import { askPerson, button, element, notify, selectOf } from "./dom.js";
import { fileKinds, pickFile } from "./file_kinds.js";
import { titleOf } from "./format.js";
import { starredDrawings } from "./made.js";
import { namesIn } from "./parts.js";
import { catalogue } from "./server.js";

/**
 * @typedef {object} OrderForm
 * @property {(Node | false)[]} rows
 * @property {() => Order | null | Promise<Order | null>} order  null if it is not to be made after all
 * @typedef {{title: string, about: string, go: string, isOfTheFile?: boolean,
 *   formOf: (made: Made[], refresh: () => void) => OrderForm | Promise<OrderForm>}} Product
 */

/** What has been filled in, which outlasts the forms. @type {Map<string, string | boolean>} */
export const answers = new Map();

/** @template {HTMLInputElement | HTMLSelectElement} Input @param {string} id @param {string} label @param {Input} input */
function remembered(id, label, input) {
  const answer = answers.get(id);
  if (typeof answer === "boolean") Object.assign(input, { checked: answer });
  else if (
    answer &&
    (input instanceof HTMLInputElement || [...input.options].some(({ value }) => value === answer))
  )
    input.value = answer;
  input.id = id;
  input.addEventListener("input", () =>
    answers.set(
      id,
      input instanceof HTMLInputElement && input.type === "checkbox" ? input.checked : input.value,
    ),
  );
  return Object.assign(input, { row: element("label", {}, label, input) });
}

/** @param {string} id @param {string} label @param {number} value @param {number} min */
const numberRow = (id, label, value, min) =>
  remembered(
    id,
    label,
    element("input", { type: "number", value, min, step: min === 1 ? 1 : "any", required: true }),
  );
/** @param {string} id @param {string} label */
const flagRow = (id, label) =>
  remembered(id, label, element("input", { type: "checkbox", checked: true }));
/** @param {string} id @param {string} label @param {[string, string][]} options */
const choiceRow = (id, label, options) => remembered(id, label, selectOf(options));
/** @param {string} text */
const note = (text) => element("p", {}, text);

/** @param {string} id @param {string} usual @param {string} automatic  what no orientation is called */
function sheetRows(id, usual, automatic) {
  if (!answers.has(`${id}-paper`)) answers.set(`${id}-paper`, usual);
  const paper = choiceRow(
    `${id}-paper`,
    "Sheets",
    catalogue.papers.map((own) => [own, titleOf(own)]),
  );
  const way = choiceRow(`${id}-way`, "Way up", [
    ["", automatic],
    ["portrait", "Portrait"],
  ]);
  return {
    rows: [paper.row, way.row],
    sheet: () => ({ paper: paper.value, orientation: way.value }),
  };
}

/** @type {Product["formOf"]} */
async function editionForm(made) {
  const stars = made.some(({ kind }) => kind === "series") ? await starredDrawings() : [];
  /** @type {[string, string][]} */
  const sources = [["picture", "This picture"]];
  if (stars.length > 0) sources.unshift(["stars", `The ${stars.length} starred in the series`]);
  const of = choiceRow(`edition-of-${sources.length}`, "Of", sources);
  const copies = numberRow("copies", "Prints of each", 1, 1);
  async function order() {
    const mayReplace = made.some(({ kind }) => kind === "edition");
    const warning = note(
      "There is an edition already. The prints that change go to the folder outdated, within it.",
    );
    if (
      mayReplace &&
      (await askPerson("Replace the edition?", [warning], ["Cancel", "Replace"])) !== "Replace"
    )
      return null;
    const picks = of.value === "stars" ? stars : [];
    return {
      seeds: picks.map(({ seed }) => seed).join(),
      expected: picks.map(({ fingerprint }) => fingerprint),
      copies: copies.valueAsNumber,
      mayReplace,
    };
  }
  return {
    rows: [
      stars.length === 0 &&
        note("To choose among seeds, draw a series and give stars on its page."),
      of.row,
      copies.row,
    ],
    order,
  };
}

/** @type {Product["formOf"]} */
function cardsForm(_made, refresh) {
  const columns = new Set(doc.text.match(/\{[\p{L}\d _]+\}/gu));
  for (const own of ["title", "seed", "number", "edition", "frame", "frames"])
    columns.delete(`{${own}}`);
  const list = String(answers.get("list") ?? "");
  async function choose() {
    const file = await pickFile(fileKinds.list);
    if (file) answers.set("list", file);
    refresh();
  }
  const addName = () => add(guestsName()).then(refresh);
  return {
    rows: [
      columns.size > 0
        ? note(`The list's columns fill ${[...columns].join(", ")}.`)
        : element(
            "p",
            {},
            "Write {name} in any words, and the column called Name fills it. ",
            button("Add {name}", addName),
          ),
      element(
        "label",
        {},
        "List, as CSV",
        button(list || "Choose a file…", choose, {
          className: "file",
          "aria-label": "Choose the list",
        }),
      ),
    ],
    order() {
      if (columns.size > 0 && list) return { list };
      notify(columns.size > 0 ? "First choose the list." : "First put {name} on the picture.");
      return null;
    },
  };
}

/** @type {Product["formOf"]} */
function sheetsForm(made) {
  /** @type {[string, string][]} */
  const batches = [
    ["cards", "The guest list's cards"],
    ["edition", "The edition"],
    ["series", "The series"],
  ];
  const sources = batches.filter(([kind]) => made.some((own) => own.kind === kind));
  const of = choiceRow(`sheets-of-${sources.length}`, "Of", [
    ...sources,
    ["picture", "Copies of this picture"],
  ]);
  const copies = numberRow("sheet-copies", "Copies", 8, 1);
  (of.onchange = () => (copies.row.hidden = of.value !== "picture"))();
  const { rows, sheet } = sheetRows("sheets", "a3", "Landscape");
  const [gap, marks] = [numberRow("gap", "Gap, in mm", 0, 0), flagRow("crop-marks", "Crop marks")];
  return {
    rows: [of.row, copies.row, ...rows, gap.row, marks.row],
    order: () => ({
      of: of.value,
      copies: copies.valueAsNumber,
      ...sheet(),
      gap: gap.valueAsNumber,
      marks: marks.checked,
    }),
  };
}

function tilesForm() {
  const { rows, sheet } = sheetRows("tiles", "a4", "Whichever takes fewer");
  const [overlap, marks] = [
    numberRow("overlap", "Overlap, in mm", 10, 0),
    flagRow("tile-marks", "Registration marks"),
  ];
  return {
    rows: [...rows, overlap.row, marks.row],
    order: () => ({ ...sheet(), overlap: overlap.valueAsNumber, marks: marks.checked }),
  };
}

function filmForm() {
  const seconds = numberRow("seconds", "Length, in seconds", 12, 1);
  const format = choiceRow("film-format", "Format", [
    ["", "MP4, for phones"],
    ["gif", "GIF"],
  ]);
  return {
    rows: [seconds.row, format.row],
    order: () => ({ seconds: seconds.valueAsNumber, isGif: format.value === "gif" }),
  };
}

function testForm() {
  const test = choiceRow("test", "Test", [
    ["pen", "A pen's speed, height and width"],
    ["registration", "How the pens line up"],
  ]);
  const pen = choiceRow(
    "test-pen",
    "Pen",
    (isOfAnSvg() ? [] : namesIn(doc.keys, "pen")).map((name) => [name, name]),
  );
  return {
    rows: [test.row, pen.length > 1 && pen.row],
    order: () => ({ test: test.value, pen: pen.value || null }),
  };
}

function seriesForm() {
  const seeds = remembered(
    "series-seeds",
    "Seeds",
    element("input", { value: "1..20", required: true }),
  );
  return {
    rows: [seeds.row],
    order: () => ({ seeds: seeds.value.replace(/(?<=\d) *(-|–|to) *(?=\d)/g, "..") }),
  };
}

/** By their kinds. Those that are `isOfTheFile` go by the saved config. @type {Record<string, Product>} */
export const products = {
  series: {
    title: "Series",
    about: "A drawing for each seed, with a page on which to star the best.",
    go: "Draw the series",
    isOfTheFile: true,
    formOf: seriesForm,
  },
  edition: {
    title: "Edition",
    about: "Numbered prints, with a certificate for each.",
    go: "Make the edition",
    isOfTheFile: true,
    formOf: editionForm,
  },
  cards: {
    title: "Guest list",
    about: "A card for each row of a spreadsheet.",
    go: "Draw the cards",
    isOfTheFile: true,
    formOf: cardsForm,
  },
  sheets: {
    title: "Sheets",
    about: "Several cards side by side on a larger sheet, at their true size.",
    go: "Lay them out",
    isOfTheFile: true,
    formOf: sheetsForm,
  },
  tiles: {
    title: "Tiles",
    about: "This picture at its full size, spread over smaller sheets, with a map.",
    go: "Make the tiles",
    formOf: tilesForm,
  },
  film: {
    title: "Film",
    about: "The pen drawing this picture.",
    go: "Make the film",
    formOf: filmForm,
  },
  test: {
    title: "Calibrate",
    about: "A test sheet. Plot it, and put what you read off it under Pens.",
    go: "Make the test sheet",
    formOf: testForm,
  },
};
