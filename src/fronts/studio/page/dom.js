// Small helpers for building the page. Text is only ever added as text.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} properties  one with a dash in its name is an attribute
 * @param {Child[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) made.setAttribute(name, value);
    else Object.assign(made, { [name]: value });
  }
  fill(made, ...children);
  return made;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  fill(made, ...children);
  return made;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} label @param {() => unknown} onclick @param {Record<string, any>} properties */
export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, label);

/** @param {[string, string][]} options  values and their labels @param {Record<string, any>} properties */
export const selectOf = (options, properties = {}) =>
  element(
    "select",
    properties,
    ...options.map(([value, label]) => element("option", { value }, label)),
  );

/** @param {string} color */
export function swatch(color) {
  const dot = element("span", { className: "swatch" });
  dot.style.background = color;
  return dot;
}

/**
 * Replaces an element's children, and gives the focus, and anything half typed, to the new one that
 * has the old one's `data-id`.
 * @param {Element} parent @param {Child[]} children
 */
export function refill(parent, ...children) {
  const old = document.activeElement;
  const id = old && parent.contains(old) ? old.getAttribute("data-id") : null;
  const typing = old instanceof HTMLInputElement || old instanceof HTMLTextAreaElement ? old : null;
  const isHalfTyped = typing?.dataset.isTyping === "true";
  // Removing a field would commit what is in it.
  if (typing && id) typing.onchange = typing.onblur = null;
  fill(parent, ...children);
  const heir = /** @type {HTMLInputElement | null} */ (
    id ? parent.querySelector(`[data-id="${CSS.escape(id)}"]`) : null
  );
  heir?.focus({ preventScroll: true });
  if (!heir || !typing || typing.selectionStart === null) return;
  if (isHalfTyped) {
    heir.value = typing.value;
    heir.dataset.isTyping = "true";
  }
  heir.setSelectionRange(typing.selectionStart, typing.selectionEnd);
}

/** Shows the studio, or for an empty name the start screen. @param {string} name  of the config */
export function showScreen(name) {
  byId("start").hidden = name !== "";
  byId("studio").hidden = name === "";
  byId("name").textContent = name;
  document.title = name ? `${name} · inkfield` : "inkfield";
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  const notice = byId("notice");
  notice.textContent = text;
  notice.hidden = false;
  // A dialog would cover it.
  (document.querySelector("dialog[open]#make") ?? document.body).append(notice);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (notice.hidden = true), 7000);
}

/**
 * Shows a dialog, and resolves to the answer that was picked; empty if it was dismissed.
 * @param {string} title @param {Child[]} body @param {string[]} answers  the last is the usual one
 * @returns {Promise<string>}
 */
export function askPerson(title, body, answers) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  const buttons = answers.map((answer, i) =>
    button(answer, () => dialog.close(answer), {
      className: i === answers.length - 1 ? "primary" : "",
    }),
  );
  fill(
    dialog,
    element("h2", { id: "question-title" }, title),
    ...body,
    element("div", { className: "buttons" }, ...buttons),
  );
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    dialog.close(answers.at(-1));
  };
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** Resolves to what was typed; empty if it was cancelled. @param {string} title @param {string} label @param {string} text @param {string} answer */
export async function askText(title, label, text, answer) {
  const field = element("input", { value: text, id: "answer", spellcheck: false });
  const asking = askPerson(title, [element("label", {}, label, field)], ["Cancel", answer]);
  field.select();
  return (await asking) === answer ? field.value.trim() : "";
}

/**
 * Offers groups of things, each with a name and a line about it, and resolves to what goes with the one that was picked.
 * @template T @param {string} title @param {[string, [string, string, T][]][]} groups @returns {Promise<T | undefined>}
 */
export async function askChoice(title, groups) {
  /** @param {[string, string, T]} choice */
  const cardOf = ([name, about]) =>
    element(
      "button",
      { onclick: () => /** @type {HTMLDialogElement} */ (byId("question")).close(name) },
      element("strong", {}, name),
      element("small", {}, about),
    );
  const body = groups.flatMap(([heading, choices]) => [
    heading && element("h3", {}, heading),
    element("div", { className: "choices" }, ...choices.map(cardOf)),
  ]);
  const answer = await askPerson(title, body, ["Cancel"]);
  return groups.flatMap(([, choices]) => choices).find(([name]) => name === answer)?.[2];
}

/**
 * Calls `move` with how far a drag has come, in px, and once more when it ends. A click is no drag.
 * @param {HTMLElement | SVGElement} target @param {(by: Point, isLive: boolean) => void} move
 */
export function onDrag(target, move) {
  target.onpointerdown = (start) => {
    if (start.button !== 0 || !start.isPrimary) return;
    target.setPointerCapture(start.pointerId);
    /** @type {Point | null} */
    let by = null;
    target.onpointermove = (now) => {
      if (now.pointerId !== start.pointerId) return;
      const step = /** @type {Point} */ ([
        now.clientX - start.clientX,
        now.clientY - start.clientY,
      ]);
      if (by || Math.hypot(...step) > 2) move((by = step), true);
    };
    target.addEventListener(
      "lostpointercapture",
      () => {
        target.onpointermove = null;
        if (by) move(by, false);
      },
      { once: true },
    );
  };
}

/** The direction of an arrow key, if the event is one. @param {KeyboardEvent} event */
export function arrowOf(event) {
  /** @type {Record<string, Point | undefined>} */
  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const arrow = arrows[event.key];
  if (arrow) event.preventDefault();
  return arrow;
}
