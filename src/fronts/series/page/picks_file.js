// Picks as the text that `--seeds @FILE` reads. A remark tells apart the drawings of one seed.

import { drawings } from "./series.js";

/** @import {Drawing} from "./series.js" */

/** @param {Drawing[]} list */
export const picksText = (list) =>
  list.map((own) => `${own.seed}  # ${own.name} ${own.fingerprint}\n`).join("");

/** The seeds of this page that "7" or "3..9" names. @param {string} word @param {bigint[]} known rising */
function seedsIn(word, known) {
  const match = /^(\d+)(?:\.\.(\d+))?$/.exec(word);
  if (!match) throw new Error(`“${word.slice(0, 40)}” is neither a seed nor a range such as 1..5`);
  const [first, last] = [BigInt(match[1]), BigInt(match[2] ?? match[1])];
  const [low, high] = first < last ? [first, last] : [last, first];
  const seeds = known.filter((seed) => seed >= low && seed <= high);
  if (BigInt(seeds.length) <= high - low) throw new Error(`this series lacks the seed ${word}`);
  return first < last ? seeds : seeds.reverse();
}

/** @param {string} seed @param {string} remark */
function drawingOf(seed, remark) {
  const own = drawings.filter((drawing) => drawing.seed === seed);
  const [, name, fingerprint] = /^(.*) ([0-9a-f]{16})$/.exec(remark) ?? [];
  const drawing = own.length === 1 ? own[0] : own.find((other) => other.name === name);
  if (!drawing) throw new Error(`seed ${seed} has ${own.length} drawings here, and none is named`);
  if (fingerprint && fingerprint !== drawing.fingerprint)
    throw new Error(`seed ${seed} was another picture; delete its remark to take this one`);
  return drawing;
}

/** Throws, naming the line, unless every seed is one drawing of this page. @param {string} text */
export function picksIn(text) {
  const known = [...new Set(drawings.map((drawing) => BigInt(drawing.seed)))];
  known.sort((a, b) => Number(a - b));
  const list = text.split(/\r\n?|\n/).flatMap((line, i) => {
    const [words, ...remark] = line.split("#");
    try {
      return (words.match(/[^,\s]+/g) ?? [])
        .flatMap((word) => seedsIn(word, known))
        .map((seed) => drawingOf(String(seed), remark.join("#").trim()));
    } catch (error) {
      throw new Error(`on line ${i + 1}, ${/** @type {Error} */ (error).message}`);
    }
  });
  if (list.length === 0) throw new Error("it names no seed");
  return [...new Set(list)];
}
