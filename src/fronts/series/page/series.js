// The drawings that the batch wrote into the page, and how one is shown.

/**
 * @typedef {{paper: string, shape: number, pens: {name: string, color: string}[]}} Variant
 * @typedef {{title: string, name: string, id: number, command: string, editionFolder: string,
 *   isSwept: boolean, isEdition: boolean, hasFrames: boolean, extensions: string[],
 *   variants: Variant[]}} Series
 * @typedef {{name: string, word: string, label: string, seed: string, variant: number,
 *   frame: number, fingerprint: string, token: string, coverage: number, seconds: number,
 *   balance: number, pens: number[]}} Drawing
 */

/** @type {(selector: string, within?: ParentNode) => any} */
export const find = (selector, within = document) => within.querySelector(selector);

/** @param {string} template @returns {HTMLElement} */
export const copyOf = (template) => find(template).content.firstElementChild.cloneNode(true);

/** @type {[Series, ...Drawing[]]} */
export const [series, ...drawings] = JSON.parse(find("#data").textContent);

/** @param {number} value @param {number} decimals */
const rounded = (value, decimals) => Number(value.toFixed(decimals));

/**
 * What cards show and limits go by: the manifest's figures, in the units that are typed.
 * @type {Record<string, (drawing: Drawing) => number>}
 */
export const figures = {
  coverage: (drawing) => rounded(100 * drawing.coverage, 4),
  minutes: (drawing) => rounded(drawing.seconds / 60, 2),
  balance: (drawing) => rounded(100 * drawing.balance, 1),
};

/** @param {Drawing} drawing @param {string} extension */
export const fileOf = (drawing, extension) =>
  (extension === ".jpg" ? "thumbnails/" : "./") + encodeURIComponent(drawing.name) + extension;

/** @param {HTMLImageElement} image @param {Drawing} drawing @param {string} extension */
export function loadPicture(image, drawing, extension) {
  const { paper, shape } = series.variants[drawing.variant];
  Object.assign(image.style, { backgroundColor: paper, aspectRatio: shape });
  return Object.assign(image, { alt: drawing.label, src: fileOf(drawing, extension) });
}

/** @param {HTMLElement} holder @param {Drawing} drawing */
export function showLabel(holder, drawing) {
  find("b", holder).textContent = drawing.label;
  find("span", holder).textContent =
    `${rounded(figures.coverage(drawing), 1)}% inked · ${rounded(figures.minutes(drawing), 1)} min`;
}

/** @param {HTMLElement} button @param {Drawing} drawing @param {number} number 0 for no star */
export function showStar(button, drawing, number) {
  button.ariaLabel = `Star ${drawing.label}`;
  const text = number > 0 ? `★ ${number}` : "☆";
  if (button.textContent === text) return;
  button.textContent = text;
  button.setAttribute("aria-pressed", String(number > 0));
}
