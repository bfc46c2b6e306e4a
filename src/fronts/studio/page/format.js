// Numbers, names and values as text.

/** A value that is TOML already, as when a person has typed it. */
export class Toml {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/** @param {any} value @returns {string} */
export function toToml(value) {
  if (value instanceof Toml) return value.text;
  if (Array.isArray(value)) {
    // The server sends infinity as text.
    return `[${value.map((part) => (/^-?inf$/.test(part) ? part : toToml(part))).join(", ")}]`;
  }
  if (typeof value !== "object") return JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([key, part]) => `${key} = ${toToml(part)}`)
    .join(", ")} }`;
}

/** @param {number} value @param {number} step  a power of ten, or larger than the digits wanted */
export const rounded = (value, step) =>
  Number(value.toFixed(Math.min(20, Math.max(0, -Math.floor(Math.log10(step))))));

/** Four figures, or all of a whole part. @param {number} value */
export const shortNumber = (value) =>
  String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));

/** From 0 for black to 1 for white. @param {string} hex */
export const lightnessOf = (hex) =>
  [0.21, 0.72, 0.07].reduce(
    (sum, weight, i) => sum + (weight * parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16)) / 255,
    0,
  );

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** "max_speed" is "Max speed". @param {string} name */
export const titleOf = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @param {number} seconds */
export function durationText(seconds) {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {number} mm */
export const metresText = (mm) => `${(mm / 1000).toFixed(mm < 10_000 ? 2 : 1)} m`;
