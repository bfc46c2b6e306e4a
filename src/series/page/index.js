'use strict';

/**
 * @typedef {{name: string, color: string}} Pen
 * @typedef {{paper: string, shape: number, pens: Pen[]}} Variant
 * @typedef {{title: string, command: string, editionFolder: string, isSwept: boolean,
 *            extensions: string[], variants: Variant[]}} Series
 * @typedef {{name: string, word: string, label: string, seed: string, variant: number,
 *            fingerprint: string, coverage: number, minutes: number, time: string,
 *            balance: number, pens: number[], card: HTMLElement}} Drawing
 */

/** @type {(selector: string, within?: ParentNode) => any} */
const find = (selector, within = document) => within.querySelector(selector);

/** @type {[Series, ...Drawing[]]} */
const [series, ...drawings] = JSON.parse(find('#data').textContent);
const figures = ['coverage', 'minutes', 'balance'];
const view = find('#view').elements;
/** @type {HTMLDialogElement} */
const large = find('#large');

/** @type {Drawing[]} */
let shown = [];
let enlarged = 0;  // a place in `shown`

// Stars are kept in the order given, which becomes the edition's. A star belongs to a picture, so
// it outlives a change of caption or colour, and is not handed on to another picture of that seed.
const storageKey = `inkfield stars ${location.pathname}`;
/** @type {(drawing: Drawing) => string} */
const starKey = drawing => `${drawing.name} ${drawing.fingerprint}`;
const byStarKey = new Map(drawings.map(drawing => [starKey(drawing), drawing]));
/** @type {() => string[]} */
const storedStars = () => JSON.parse(localStorage.getItem(storageKey) ?? '[]');
/** @type {() => Drawing[]} */
const starred = () => storedStars().flatMap(key => byStarKey.get(key) ?? []);

/** @param {string[]} stars */
function storeStars(stars) {
  localStorage.setItem(storageKey, JSON.stringify(stars));
  showStars();
  if (view.starred.checked && !large.open) arrange();
}

/** @param {Drawing} drawing */
function toggleStar(drawing) {
  const stars = storedStars();
  const key = starKey(drawing);
  storeStars(stars.includes(key) ? stars.filter(other => other !== key) : [...stars, key]);
}

/** @param {Drawing[]} picks @returns {string} */
function editionCommand(picks) {
  const seeds = [...new Set(picks.map(drawing => drawing.seed))].join(',');
  const only = series.isSwept ? picks.map(drawing => ` --only ${drawing.word}`).join('') : '';
  const expected = picks.map(drawing => drawing.fingerprint.slice(0, 3)).join(',');
  return `${series.command} --seeds ${seeds}${only} --edition -o ${series.editionFolder}` +
      ` --expect ${expected}`;
}

/** @param {HTMLElement} button @param {number} number In the edition; 0 for none. */
function showStar(button, number) {
  const text = number > 0 ? `★ ${number}` : '☆';
  if (button.textContent === text) return;
  button.textContent = text;
  button.setAttribute('aria-pressed', String(number > 0));
}

function showStars() {
  const picks = starred();
  const numbers = new Map(picks.map((drawing, i) => [drawing, i + 1]));
  for (const drawing of drawings) showStar(find('.star', drawing.card), numbers.get(drawing) ?? 0);
  showStar(find('.star', large), numbers.get(shown[enlarged]) ?? 0);
  const minutes = Math.ceil(picks.reduce((sum, drawing) => sum + drawing.minutes, 0));
  find('#picks').textContent = picks.length > 0
      ? `${picks.length} starred, ${Math.floor(minutes / 60)} h ${minutes % 60} min to plot`
      : 'Star drawings to make an edition, numbered in the order that you star them.';
  find('#command').textContent = picks.length > 0 ? editionCommand(picks) : '';
  find('#copy').hidden = find('#clear').hidden = picks.length === 0;
}

/** @param {Drawing} drawing @param {string} extension @returns {string} */
function fileOf(drawing, extension) {
  return (extension === '.jpg' ? 'thumbnails/' : './') + encodeURIComponent(drawing.name) + extension;
}

/** @param {Drawing} drawing @param {HTMLElement} holder @param {string} extension */
function present(drawing, holder, extension) {
  const {paper, shape} = series.variants[drawing.variant];
  const image = find('img', holder);
  Object.assign(image.style, {background: paper, aspectRatio: shape});
  Object.assign(image, {alt: drawing.label, src: fileOf(drawing, extension)});
  find('b', holder).textContent = drawing.label;
  find('span', holder).textContent =
      `${drawing.coverage.toFixed(1)}% inked · ${drawing.time}`;
}

/** @param {Drawing} drawing @returns {HTMLElement} */
function makeCard(drawing) {
  const card = find('#card').content.firstElementChild.cloneNode(true);
  present(drawing, card, '.jpg');
  series.variants[drawing.variant].pens.forEach((pen, i) => {
    const share = find('.pens', card).appendChild(document.createElement('i'));
    share.title = pen.name;
    Object.assign(share.style, {background: pen.color, flexGrow: drawing.pens[i] * 1e6});
  });
  find('.pens', card).dataset.balance = `${drawing.balance.toFixed(0)}%`;
  find('.open', card).onclick = () => enlarge(shown.indexOf(drawing));
  find('.star', card).onclick = () => toggleStar(drawing);
  return card;
}

function arrange() {
  // An empty field is NaN, which shuts nothing out.
  const isInRange = (/** @type {Drawing} */ drawing) => !figures.some(figure =>
      drawing[figure] < view[`${figure}From`].valueAsNumber ||
      drawing[figure] > view[`${figure}To`].valueAsNumber);
  const sort = view.sort.value;
  shown = (view.starred.checked ? starred() : drawings).filter(isInRange);
  if (sort !== 'place') shown.sort((a, b) => a[sort] - b[sort]);
  if (view.reversed.checked) shown.reverse();
  find('#grid').replaceChildren(...shown.map(drawing => drawing.card));
  find('#count').textContent = `${shown.length} of ${drawings.length}`;
}

/** @param {number} place */
function enlarge(place) {
  if (place < 0 || place >= shown.length) return;
  enlarged = place;
  const drawing = shown[place];
  large.style.setProperty('--shape', series.variants[drawing.variant].shape);
  present(drawing, large, ['.png', '.svg', '.jpg'].find(ending => series.extensions.includes(ending)));
  find('#files').replaceChildren(...series.extensions.filter(ending => ending !== '.jpg').map(
      ending => Object.assign(document.createElement('a'),
                              {href: fileOf(drawing, ending), textContent: ending.slice(1)})));
  showStars();
  if (!large.open) large.showModal();
}

document.title = find('h1').textContent = series.title;
drawings.forEach(drawing => { drawing.card = makeCard(drawing); });
for (const figure of drawings.length > 0 ? figures : []) {
  const values = drawings.map(drawing => drawing[figure]).sort((a, b) => a - b);
  view[`${figure}From`].placeholder = Math.floor(values[0]);
  view[`${figure}To`].placeholder = Math.ceil(values.at(-1));
}

find('#view').oninput = arrange;
find('#view').onsubmit = event => event.preventDefault();
find('#copy').onclick = () => navigator.clipboard.writeText(find('#command').textContent);
find('#clear').onclick = () => { if (confirm('Remove all the stars?')) storeStars([]); };
find('#previous').onclick = () => enlarge(enlarged - 1);
find('#next').onclick = () => enlarge(enlarged + 1);
find('#close').onclick = () => large.close();
find('.star', large).onclick = () => toggleStar(shown[enlarged]);
large.onclose = () => {
  const {card} = shown[enlarged];
  if (view.starred.checked) arrange();
  find('.open', card).focus();
};
document.onkeydown = event => {
  const button = {ArrowLeft: '#previous', ArrowRight: '#next', s: '.star', S: '.star'}[event.key];
  if (!large.open || !button || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  find(button, large).click();
};
window.onstorage = showStars;  // from another tab

arrange();
showStars();
