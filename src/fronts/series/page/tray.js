// The tray: the picks in their order, and what can be done with them.

import { enlarge, large } from "./large.js";
import { onPicks, picks, picksWith, setPicks, toggleStar, undoPicks } from "./picks.js";
import { picksIn, picksText } from "./picks_file.js";
import { copyOf, find, loadPicture, series } from "./series.js";

/** @import {Drawing} from "./series.js" */

/** @type {HTMLElement} */
const strip = find("#picks");
/** @type {Map<Drawing, HTMLElement>} */
const slots = new Map();

const holdMs = 350;
const isInTheStudio = location.protocol === "http:" && location.pathname.startsWith("/output/");

/** @param {string} text */
function tell(text, isFault = false) {
  Object.assign(find("#news"), { textContent: text, className: isFault ? "fault" : "soft" });
}

function advice() {
  if (!picks.areKept) return "This browser will not keep your stars, so save the picks to a file.";
  if (series.isEdition) return "This is an edition. To change it, go to its series' page.";
  if (picks.list.length === 0) return "Star drawings to make an edition, numbered in this order.";
  if (isInTheStudio)
    return "Drag a pick to move it. Then go back to the studio, and choose Make and Edition.";
  return matchMedia("(hover: none)").matches
    ? "Hold a pick for a moment, and then drag it to move it."
    : "Drag a pick, or move it with Shift and the arrows. Delete removes it, and C copies the command.";
}

function editionCommand() {
  const seeds = [...new Set(picks.list.map((drawing) => drawing.seed))].join(",");
  const only = picks.list.map((drawing) => ` --only ${drawing.word}`).join("");
  const expected = picks.list.map((drawing) => drawing.token).join(",");
  return (
    `${series.command} --seeds ${seeds}${series.isSwept || series.hasFrames ? only : ""}` +
    ` --edition -o ${series.editionFolder} --expect ${expected}`
  );
}

/** Only one pick is a stop for Tab, and the arrows reach the others. @param {Drawing | undefined} drawing */
function makeCurrent(drawing) {
  for (const [other, slot] of slots) find("button", slot).tabIndex = other === drawing ? 0 : -1;
}

/** @param {number} place */
function focusPick(place) {
  const drawing = picks.list[Math.max(0, Math.min(place, picks.list.length - 1))];
  (drawing ? find("button", slots.get(drawing)) : find("#undo")).focus();
}

/** @param {KeyboardEvent} event @param {Drawing} drawing */
function pressOnPick(event, drawing) {
  const place = picks.list.indexOf(drawing);
  const wanted = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: picks.list.length }[
    event.key
  ];
  if (event.key === "Delete" || event.key === "Backspace") {
    toggleStar(drawing);
    focusPick(place);
  } else if (wanted === undefined || event.altKey || event.metaKey) {
    return;
  } else {
    if (event.shiftKey) setPicks(picksWith(drawing, wanted));
    focusPick(wanted);
  }
  event.preventDefault();
}

/** Shows an order without moving elements, which would end a drag. @param {Drawing[]} list */
function previewOrder(list) {
  list.forEach((drawing, i) => slots.get(drawing)?.style.setProperty("order", String(i)));
}

/** @param {PointerEvent} start @param {Drawing} drawing @param {HTMLElement} button */
function dragPick(start, drawing, button) {
  if (start.button !== 0) return;
  const middles = [...strip.children].map((slot) => {
    const { left, width } = slot.getBoundingClientRect();
    return left + width / 2 + strip.scrollLeft;
  });
  let x = start.clientX;
  /** @type {Drawing[] | null} */
  let order = null;
  // A finger that moves at once scrolls the tray, and one that first rests takes the pick.
  let isScrolling = false;
  const firstScroll = strip.scrollLeft;
  const follow = () => {
    if (!order && !isScrolling && Math.abs(x - start.clientX) < 6) return;
    if (isScrolling) {
      button.classList.add("dragged");
      return void (strip.scrollLeft = firstScroll + start.clientX - x);
    }
    const { left, right } = strip.getBoundingClientRect();
    strip.scrollLeft += x > right - 30 ? 12 : x < left + 30 ? -12 : 0;
    const gaps = middles.map((middle) => Math.abs(middle - x - strip.scrollLeft));
    previewOrder((order = picksWith(drawing, gaps.indexOf(Math.min(...gaps)))));
    button.classList.add("dragged");
  };
  const scrolling = setInterval(follow, 20);
  button.setPointerCapture(start.pointerId);
  button.onpointermove = (event) => {
    x = event.clientX;
    const isEarly = event.timeStamp - start.timeStamp < holdMs;
    isScrolling ||= start.pointerType === "touch" && isEarly && Math.abs(x - start.clientX) >= 6;
    follow();
  };
  button.onpointerup = button.onpointercancel = (event) => {
    clearInterval(scrolling);
    button.onpointermove = button.onpointerup = button.onpointercancel = null;
    if (order && event.type === "pointerup") setPicks(order);
    previewOrder(picks.list);
    setTimeout(() => button.classList.remove("dragged")); // after the click that ends a drag
  };
}

/** @param {Drawing} drawing */
function slotFor(drawing) {
  const slot = copyOf("#pick");
  /** @type {HTMLElement} */
  const button = find("button", slot);
  loadPicture(find("img", slot), drawing, ".jpg");
  button.title = drawing.label;
  button.onfocus = () => makeCurrent(drawing);
  button.onkeydown = (event) => pressOnPick(event, drawing);
  button.onpointerdown = (event) => dragPick(event, drawing, button);
  button.onclick = () => button.classList.contains("dragged") || enlarge(drawing, picks.list);
  return slot;
}

function showSlots() {
  const focused = [...slots].find(([, slot]) => slot.contains(document.activeElement))?.[0];
  const added = picks.list.filter((drawing) => !slots.has(drawing));
  for (const drawing of slots.keys()) if (!picks.list.includes(drawing)) slots.delete(drawing);
  const ordered = picks.list.map((drawing, i) => {
    const slot = slots.get(drawing) ?? slotFor(drawing);
    slots.set(drawing, slot);
    find("b", slot).textContent = String(i + 1);
    return slot;
  });
  const { scrollLeft } = strip;
  strip.replaceChildren(...ordered);
  previewOrder(picks.list);
  strip.scrollLeft =
    added.length === 1 && added[0] === picks.list.at(-1) ? strip.scrollWidth : scrollLeft;
  makeCurrent(picks.list[0]);
  if (focused) focusPick(picks.list.indexOf(focused));
}

function showTray() {
  const count = picks.list.length;
  const minutes = Math.ceil(picks.list.reduce((sum, drawing) => sum + drawing.seconds, 0) / 60);
  find("#total").textContent =
    count > 0 ? `${count} starred, ${Math.floor(minutes / 60)} h ${minutes % 60} min to plot` : "";
  find("#command").textContent = count > 0 && !series.isEdition ? editionCommand() : "";
  find("#copy").textContent = "Copy command";
  for (const button of ["#copy", "#save", "#clear"]) find(button).disabled = count === 0;
  find("#undo").disabled = picks.earlier.length === 0;
  showSlots();
  tell(advice());
}

async function copyCommand() {
  try {
    await navigator.clipboard.writeText(find("#command").textContent);
    find("#copy").textContent = "Copied ✓";
    tell("Copied. Run it where you ran the batch; to replace an edition, add --force.");
  } catch {
    getSelection()?.selectAllChildren(find("#command"));
    tell("The browser would not copy. The command is selected, so press Ctrl+C.", true);
  }
}

function savePicks() {
  const href = URL.createObjectURL(new Blob([picksText(picks.list)], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: "picks.txt" }).click();
}

/** @param {File} file */
function loadPicks(file) {
  const refuse = (/** @type {string} */ why) => tell(`${file.name} was not loaded: ${why}.`, true);
  if (file.size > 16 << 20) return refuse("it is over the limit of 16 MiB");
  const reader = new FileReader();
  reader.onerror = () => refuse("it cannot be read");
  reader.onload = () => {
    try {
      setPicks(picksIn(String(reader.result)));
      tell(`Loaded ${picks.list.length} from ${file.name}.`);
    } catch (error) {
      refuse(/** @type {Error} */ (error).message);
    }
  };
  reader.readAsText(file);
}

find("#order").hidden = series.isEdition || isInTheStudio || !series.command;
find("#copy").onclick = copyCommand;
find("#undo").onclick = undoPicks;
find("#clear").onclick = () => setPicks([]);
find("#save").onclick = savePicks;
find("#load").onclick = () => find("#picks-file").click();
find("#picks-file").onchange = () => {
  if (find("#picks-file").files.length > 0) loadPicks(find("#picks-file").files[0]);
  find("#picks-file").value = ""; // so that the same file can be chosen again
};
document.addEventListener("keydown", (event) => {
  if (document.activeElement?.matches("select, [type=number]") || event.altKey) return;
  const isCommand = event.ctrlKey || event.metaKey;
  const key = event.key.toLowerCase();
  if (key === "z" && isCommand && !event.shiftKey) undoPicks();
  else if (key === "c" && !isCommand && !large.open && !find("#order").hidden)
    find("#copy").click();
  else return;
  event.preventDefault();
});
onPicks(showTray);
showTray();
