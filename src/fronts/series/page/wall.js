// The wall of cards, sorted and limited as the form says.

import { changeAddress, viewInAddress } from "./address.js";
import { enlarge, enlarged, followAddress, large, play } from "./large.js";
import { onPicks, picks, toggleStar } from "./picks.js";
import {
  copyOf,
  drawings,
  figures,
  find,
  loadPicture,
  series,
  showLabel,
  showStar,
} from "./series.js";

/** @import {Drawing} from "./series.js" */

/** @type {HTMLElement} */
const grid = find("#grid");
const form = find("#view").elements;
/** @type {HTMLInputElement[]} */
const fields = [...form].filter((field) => field.name);
/** A sweep has a row for each seed, and a column for each value. */
const isTable = series.variants.length > 1 && !series.isEdition && !series.hasFrames;

/** @type {Drawing[]} */
let shown = [];

/** @param {Drawing} drawing */
function cardFor(drawing) {
  const card = copyOf("#card");
  loadPicture(find("img", card), drawing, ".jpg");
  showLabel(card, drawing);
  series.variants[drawing.variant].pens.forEach((pen, i) => {
    const share = find(".pens", card).appendChild(document.createElement("i"));
    share.title = pen.name;
    Object.assign(share.style, { background: pen.color, flexGrow: drawing.pens[i] * 1e6 });
  });
  find(".pens", card).dataset.balance = `${figures.balance(drawing)}%`;
  card.style.setProperty("--column", String(drawing.variant + 1));
  find(".open", card).onclick = () => enlarge(drawing, shown);
  find(".star", card).onclick = () => toggleStar(drawing);
  return card;
}

const cards = new Map(drawings.map((drawing) => [drawing, cardFor(drawing)]));
const cardOf = (/** @type {Drawing} */ drawing) => /** @type {HTMLElement} */ (cards.get(drawing));

/** An empty field is NaN, which shuts nothing out. @param {Drawing} drawing */
const isWithinLimits = (drawing) =>
  !Object.entries(figures).some(
    ([name, figure]) =>
      figure(drawing) < form[`${name}From`].valueAsNumber ||
      figure(drawing) > form[`${name}To`].valueAsNumber,
  );

/** Each seed's row goes where its first drawing is. */
function putInRows() {
  const rows = new Map([...new Set(shown.map((own) => own.seed))].map((seed, i) => [seed, i + 1]));
  const rowOf = (/** @type {Drawing} */ drawing) => rows.get(drawing.seed) ?? 0;
  shown.sort((a, b) => rowOf(a) - rowOf(b) || a.variant - b.variant);
  for (const drawing of shown) cardOf(drawing).style.setProperty("--row", String(rowOf(drawing)));
}

function arrange() {
  const onlyStarred = form.starred.checked;
  const figure = figures[form.sort.value];
  shown = (onlyStarred ? picks.list : drawings).filter(isWithinLimits);
  if (figure) shown.sort((a, b) => figure(a) - figure(b));
  if (form.reversed.checked) shown.reverse();
  grid.classList.toggle("only-starred", onlyStarred);
  if (grid.classList.toggle("table", isTable && !onlyStarred)) putInRows();
  const wanted = shown.map(cardOf);
  if (
    wanted.length !== grid.children.length ||
    wanted.some((card, i) => card !== grid.children[i])
  ) {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const { scrollX, scrollY } = window;
    grid.replaceChildren(...wanted);
    focused?.focus({ preventScroll: true });
    window.scrollTo(scrollX, scrollY);
  }
  find("#count").textContent = `${shown.length} of ${drawings.length}`;
  find("#play-all").hidden = !series.hasFrames || shown.length === 0;
  find("#none").hidden = shown.length > 0;
  find("#none span").textContent =
    drawings.length === 0
      ? "The batch drew nothing."
      : onlyStarred && picks.list.length === 0
        ? "No drawing has a star yet."
        : "No drawing is within these limits.";
}

function showStars() {
  const numbers = new Map(picks.list.map((drawing, i) => [drawing, i + 1]));
  for (const [drawing, card] of cards)
    showStar(find(".star", card), drawing, numbers.get(drawing) ?? 0);
}

/** @param {HTMLInputElement} field */
function valueIn(field) {
  if (field.type === "checkbox") return field.checked ? "1" : "";
  return field.value === "place" ? "" : field.value;
}

function takeForm() {
  changeAddress(Object.fromEntries(fields.map((field) => [field.name, valueIn(field)])));
  arrange();
}

function takeAddress() {
  const view = viewInAddress();
  for (const field of fields) {
    if (field.type === "checkbox") field.checked = view.has(field.name);
    else field.value = view.get(field.name) ?? "";
  }
  form.sort.value ||= "place";
  arrange();
  followAddress(shown);
}

document.title = find("h1").textContent = series.title;
grid.style.setProperty("--columns", String(series.variants.length));
for (const [name, figure] of drawings.length > 0 ? Object.entries(figures) : []) {
  const values = drawings.map(figure).sort((a, b) => a - b);
  form[`${name}From`].placeholder = Math.floor(values[0]);
  form[`${name}To`].placeholder = Math.ceil(values[values.length - 1]);
}

find("#view").oninput = takeForm;
find("#view").onsubmit = (/** @type {Event} */ event) => event.preventDefault();
find("#show-all").onclick = () => {
  find("#view").reset();
  takeForm();
};
find("#play-all").onclick = () => {
  enlarge(shown[0], shown);
  play();
};
large.addEventListener("close", () => {
  if (!large.open && enlarged.among !== picks.list) find(".open", cardOf(enlarged.drawing)).focus();
});
window.onpopstate = takeAddress;
let starCount = picks.list.length;
onPicks(() => {
  showStars();
  // A card that loses its star stays for now, so that the next click meets the same card.
  if (form.starred.checked && picks.list.length >= starCount) arrange();
  starCount = picks.list.length;
});
showStars();
takeAddress();
