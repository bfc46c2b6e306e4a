// The config's text, and the fault in it.

import { doc, inTurn, keysMatch, on, setText } from "./doc.js";
import { byId, element, fill } from "./dom.js";
import { faultInWords, placedInWords } from "./words.js";

const area = /** @type {HTMLTextAreaElement} */ (byId("text"));
const lineHeight = 18;
let typingTimer = 0;

const faultyLine = () => (doc.fault?.file?.endsWith("/" + doc.name) ? doc.fault.line : 0);

/** @param {string} message */
export const shortened = (message) => placedInWords(message, doc.name);

function numberLines() {
  const first = Math.floor(area.scrollTop / lineHeight);
  const count = Math.min(area.value.split("\n").length - first, 200);
  const numbers = Array.from({ length: count }, (_, i) => first + i + 1);
  fill(
    byId("lines"),
    ...numbers.map((n) =>
      element("div", { className: n === faultyLine() ? "faulty" : "" }, String(n)),
    ),
  );
  byId("lines").style.marginTop = `${first * lineHeight - area.scrollTop}px`;
}

/** Takes in what has been typed, without waiting for a pause. */
export function commitTyping() {
  if (!typingTimer) return;
  clearTimeout(typingTimer);
  typingTimer = 0;
  // A text area has plain line ends, and a file from Windows gets its own back.
  setText(doc.text.includes("\r\n") ? area.value.replaceAll("\n", "\r\n") : area.value, "editor");
}

/** The same for any field of the config. What is next in turn sees the text with that change. */
export function finishTyping() {
  commitTyping();
  for (const field of document.querySelectorAll('[data-is-typing="true"]'))
    field.dispatchEvent(new Event("change"));
}

/** Resolves once the text holds all that has been typed and asked for. */
export function textIsReady() {
  finishTyping();
  return inTurn(() => {});
}

area.oninput = () => {
  clearTimeout(typingTimer);
  typingTimer = window.setTimeout(commitTyping, 300);
  numberLines();
};
area.onblur = commitTyping;
area.onscroll = numberLines;

on("text", () => {
  const text = doc.text.replaceAll("\r\n", "\n");
  if (area.value === text || typingTimer) return;
  let same = 0;
  while (same < text.length && text[same] === area.value[same]) ++same;
  const y = (text.slice(0, same).split("\n").length - 1) * lineHeight;
  const top = area.scrollTop;
  area.value = text;
  area.setSelectionRange(same, same);
  area.scrollTop =
    y < top || y > top + area.clientHeight - 2 * lineHeight ? y - area.clientHeight / 2 : top;
  numberLines();
});

on("fault", () => {
  byId("fault").hidden = !doc.fault;
  byId("fault").textContent = doc.fault ? faultInWords(doc.fault, doc.name) : "";
  numberLines();
  // The controls are of an earlier text, so this one can be mended only by typing.
  const isBeyondControls = doc.fault !== null && !keysMatch();
  for (const id of ["form", "contents", "handles", "magnet-tools", "seeds"])
    byId(id).inert = isBeyondControls;
  byId("controls-off").hidden = !isBeyondControls;
  if (isBeyondControls) showText(true);
});

/** @param {boolean} isShown */
function showText(isShown) {
  byId("text-pane").hidden = !isShown;
  byId("show-text").setAttribute("aria-pressed", String(isShown));
}
byId("show-text").onclick = () => showText(byId("text-pane").hidden === true);
