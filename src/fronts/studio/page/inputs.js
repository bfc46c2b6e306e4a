// The plain controls.

import { element, notify, selectOf } from "./dom.js";
import { Toml, rounded, shortNumber } from "./format.js";

/** @param {Naming} naming @param {string} part */
export const named = ({ id, label }, part = "") => ({
  "data-id": `${id} ${part}`.trim(),
  "aria-label": `${label} ${part}`.trim(),
});

/** @param {Naming} naming @param {string} name  of a key within it */
export const partNaming = ({ id, label }, name) => ({
  id: `${id}.${name}`,
  label: `${label} ${name}`,
});

/** @param {Element[]} inputs */
export const inRow = (...inputs) => element("span", { className: "inputs" }, ...inputs);

/** What stands under a key's name, across the panel. @param {(Node | false)[]} children */
export const panelOf = (...children) => element("div", { className: "wide" }, ...children);

/** @param {string} label @param {Element[]} controls */
export const subField = (label, controls, title = "") =>
  element(
    "div",
    { className: "field", title },
    element("span", { className: "label" }, label),
    ...controls,
  );

/**
 * Every field of the config goes through this, so that a save finds what is half typed. An emptied
 * field gives null.
 * @param {HTMLInputElement | HTMLTextAreaElement} field @param {(typed: string | null) => void} commit
 */
export function onTyped(field, commit) {
  field.oninput = () => (field.dataset.isTyping = "true");
  const finish = () => {
    if (field.dataset.isTyping !== "true") return;
    field.dataset.isTyping = "false";
    commit(field.value.trim() === "" ? null : field.value.trimEnd());
  };
  field.onchange = field.onblur = finish;
  if (field instanceof HTMLInputElement)
    field.onkeydown = (event) => void (event.key === "Enter" && finish());
}

/** @param {Naming} naming @param {string} text @param {(typed: string | null) => void} commit */
export function textField(naming, text, commit, isMultiline = false) {
  const field = element(isMultiline ? "textarea" : "input", {
    value: text,
    spellcheck: false,
    ...named(naming),
  });
  onTyped(field, commit);
  return field;
}

/** Enter applies it, and a plain number is written as one. @param {Naming} naming @param {string | number} formula @param {Setter} set */
export function formulaField(naming, formula, set) {
  const field = textField(
    naming,
    String(formula),
    (typed) => set(typed !== null && isFinite(Number(typed)) ? Number(typed) : typed),
    true,
  );
  field.className = "formula";
  field.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    field.dispatchEvent(new Event("change"));
  };
  return field;
}

/** Undefined if it is no number. A length may have a unit. @param {string} typed @param {boolean} isLength */
function numberIn(typed, isLength) {
  // A comma before three digits may part thousands, and so is not guessed at.
  const text = typed
    .trim()
    .replace("−", "-")
    .replace(/,(?!\d{3}\b)/, ".");
  if (/^[+-]?\d{16,19}$/.test(text)) return new Toml(text);
  if (/^(inf|∞|no limit)$/i.test(text)) return new Toml("inf");
  if (isLength && /^[+-]?[\d.]+ ?[a-z]+$/.test(text)) return text;
  return /^[\d.e+-]+$/i.test(text) && isFinite(Number(text)) ? Number(text) : undefined;
}

/**
 * A slider over the useful range, and a field for any legal value.
 * @param {Naming} naming @param {{value: any, slider: Point | null, type?: string, isLength?: boolean, legal?: Point}} key @param {Setter} set
 */
export function numberInput(
  naming,
  { value, slider: range, type, isLength = false, legal = [0, Infinity] },
  set,
) {
  const isWhole = type === "integer";
  const shown =
    value === "inf" ? "no limit" : typeof value === "number" ? shortNumber(value) : (value ?? "");
  const field = textField(naming, shown, (typed) => {
    const number = typed === null ? null : numberIn(typed, isLength);
    if (number !== undefined)
      return set(isWhole && typeof number === "number" ? Math.round(number) : number);
    notify(`“${typed}” is no number. Write one such as 12 or 0.5${isLength ? ", or 2cm" : ""}.`);
    field.value = shown;
  });
  Object.assign(field, { className: "number", placeholder: "auto" });
  const fitField = () => (field.style.width = `${Math.max(5, field.value.length) + 2}ch`);
  field.addEventListener("input", fitField);
  fitField();
  if (!range) return field;
  const now = typeof value === "number" ? value : range[value === "inf" ? 1 : 0];
  const [min, max] = [
    now < range[0] ? now : range[0],
    now > range[1] ? Math.min(1.5 * now, legal[1]) : range[1],
  ];
  const step = Math.max(isWhole ? 1 : 0, 10 ** Math.floor(Math.log10((max - min) / 100)));
  const slider = element("input", {
    type: "range",
    min: rounded(min, step),
    max,
    step,
    value: now,
    ...named(naming, "slider"),
  });
  /** @param {boolean} isLive */
  const send = (isLive) => {
    field.value = slider.value;
    fitField();
    set(slider.valueAsNumber, isLive);
  };
  slider.oninput = () => send(true);
  slider.onchange = () => send(false);
  // A drag that comes back to where it began ends without a change event.
  slider.onpointerup = () =>
    slider.value === String(now) &&
    field.value === slider.value &&
    slider.dataset.hasMoved &&
    send(false);
  slider.addEventListener("input", () => (slider.dataset.hasMoved = "true"));
  return inRow(field, slider);
}

/** @param {Naming} naming @param {string} value @param {[string, string][]} options  values and their labels @param {Setter} set */
export function choiceInput(naming, value, options, set) {
  const select = selectOf(options, named(naming));
  select.value = value;
  select.onchange = () => set(select.value || null);
  return select;
}

/** @param {Naming} naming @param {boolean} checked @param {Setter} set */
export function flagInput(naming, checked, set) {
  const box = element("input", { type: "checkbox", checked, ...named(naming) });
  box.onchange = () => set(box.checked);
  return box;
}

/** @param {Naming} naming @param {string} value @param {Setter} set */
export function colorInput(naming, value, set) {
  const picker = element("input", { type: "color", value, ...named(naming, "picker") });
  picker.oninput = () => set(picker.value, true);
  picker.onchange = () => set(picker.value);
  return inRow(picker, textField(naming, value, set));
}

/** @param {Naming} naming @param {string[]} chosen @param {[string, string][]} offered @param {Setter} set */
export function namesInput(naming, chosen, offered, set) {
  const all = offered.map(([name]) => name);
  const boxes = offered.map(([name, label]) => {
    const box = flagInput(
      { id: `${naming.id} ${name}`, label: `${naming.label}: ${label}` },
      chosen.includes(name),
      (isOn) => {
        const names = all.filter((other) => (other === name ? isOn : chosen.includes(other)));
        set(names.length > 0 ? names : null);
      },
    );
    return element("label", {}, box, label);
  });
  return element("span", { className: "names" }, ...boxes, all.length === 0 && "None to choose");
}
