// The plain controls. `id` names a control from one build of the form to the next.

import { element } from "./dom.js";
import { Toml, rounded } from "./format.js";

/** @typedef {{id: string, label: string}} Naming */

/** @param {Naming} naming @param {string} part */
export const named = ({ id, label }, part = "") => ({
  "data-id": `${id} ${part}`.trim(),
  "aria-label": `${label} ${part}`.trim(),
});

/** @param {HTMLElement[]} inputs */
export const inRow = (...inputs) => element("span", { className: "inputs" }, ...inputs);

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

/** A field for any value, written as in the config. @param {Naming} naming @param {string} toml @param {Setter} set */
export const tomlField = (naming, toml, set) =>
  textField(naming, toml, (typed) =>
    set(
      typed === null
        ? null
        : new Toml(
            /^[\d.+-]+$/.test(typed.trim()) && isFinite(Number(typed)) && typed.length < 16
              ? String(Number(typed))
              : typed.trim(),
          ),
    ),
  );

/**
 * A slider over the useful range, and a field for any legal value.
 * @param {Naming} naming @param {number | string | null} value @param {Point | null} range @param {boolean} isWhole @param {Setter} set
 */
export function numberInput(naming, value, range, isWhole, set) {
  const field = tomlField(naming, String(value ?? ""), set);
  if (!range) return field;
  const now = typeof value === "number" ? value : range[value === "inf" ? 1 : 0];
  const [min, max] = [Math.min(range[0], now), Math.max(range[1], now)];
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
  return inRow(slider, field);
}

/** @param {Naming} naming @param {string} value @param {[string, string][]} options  values and their labels @param {Setter} set */
export function choiceInput(naming, value, options, set) {
  const select = element(
    "select",
    named(naming),
    ...options.map(([own, label]) => element("option", { value: own }, label)),
  );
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

/** @param {Naming} naming @param {string[]} chosen @param {string[]} all @param {Setter} set */
export function namesInput(naming, chosen, all, set) {
  const boxes = all.map((name) => {
    const box = flagInput(
      { id: `${naming.id} ${name}`, label: `${naming.label}: ${name}` },
      chosen.includes(name),
      (isOn) => {
        const names = all.filter((other) => (other === name ? isOn : chosen.includes(other)));
        set(names.length > 0 ? names : null);
      },
    );
    return element("label", {}, box, name);
  });
  return element("span", { className: "inputs names" }, ...boxes);
}
