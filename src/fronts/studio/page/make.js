// The dialog that takes a picture the rest of the way to paper.

import { doc, isOfAnSvg, on, source } from "./doc.js";
import { button, byId, element, fill, notify, refill } from "./dom.js";
import { shortened, textIsReady } from "./editor.js";
import { listingOf } from "./made.js";
import { answers, products } from "./orders.js";
import { save } from "./saving.js";
import { ask } from "./server.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("make"));
let kind = "series";
/** @type {JobStatus} */
let job = { state: "idle", number: 0 };
/** Counts the forms, so that a late one is dropped. */
let round = 0;

const kinds = () =>
  Object.keys(products).filter((own) => !isOfAnSvg() || !products[own].isOfTheFile);
const isWorking = () => job.state === "working";

function showNews() {
  const isOwn = job.name === doc.name && job.kind === kind;
  const title = products[job.kind ?? kind].title;
  byId("show-make").textContent = isWorking()
    ? `${title} ${Math.round(100 * (job.share ?? 0))}%`
    : "Make";
  dialog.querySelector("[type=submit]")?.toggleAttribute("disabled", isWorking());
  const bar = byId("make-news").querySelector("progress");
  if (bar && isWorking()) return void (bar.value = job.share ?? 0);
  fill(
    byId("make-news"),
    isWorking() && element("progress", { value: job.share, "aria-label": title }),
    isWorking() && button("Stop", () => ask("make")),
    isOwn && job.state === "stopped" && element("p", {}, "Stopped. The same button carries on."),
    isOwn && job.state === "done" && element("p", {}, "Done."),
    isOwn && job.message && element("p", { className: "fault" }, shortened(job.message)),
    ...[...new Set(isOwn ? job.warnings : [])].map((text) =>
      element("p", { className: "warning" }, shortened(text)),
    ),
  );
}

/** @param {import("./orders.js").OrderForm} form */
async function start(form) {
  const order = await form.order();
  if (!order || (products[kind].isOfTheFile && doc.text !== doc.base && !(await save()))) return;
  meet(await ask("make", { ...source(), ...order, kind }));
}

async function show() {
  if (!kinds().includes(kind)) kind = kinds()[0];
  const own = ++round;
  const { about, go, isOfTheFile, formOf } = products[kind];
  /** @type {Made[]} */
  const made = await ask("made", { name: doc.name });
  const form = await formOf(made, show);
  if (own !== round) return;
  const choose = (/** @type {string} */ other) => {
    kind = other;
    show();
  };
  refill(
    byId("make-kinds"),
    ...kinds().map((other) =>
      button(products[other].title, () => choose(other), {
        "aria-pressed": String(other === kind),
        "data-id": other,
      }),
    ),
  );
  byId("make-form").onsubmit = (event) => {
    event.preventDefault();
    start(form);
  };
  refill(
    byId("make-form"),
    element(
      "p",
      { className: "soft" },
      about,
      isOfTheFile && doc.text !== doc.base && " This saves the picture first.",
    ),
    ...form.rows,
    element(
      "div",
      { className: "buttons" },
      element("button", { type: "submit", className: "primary", "data-id": "go" }, go),
    ),
  );
  fill(byId("made"), ...made.filter((folder) => folder.kind === kind).map(listingOf));
  showNews();
}

/** @param {JobStatus} now */
function meet(now) {
  if (now.number < job.number && isWorking()) return; // an answer from before it began
  if (JSON.stringify(now) === JSON.stringify(job)) return;
  const hasEnded = now.state !== "working" && (isWorking() || now.number !== job.number);
  if (hasEnded && isWorking() && !dialog.open)
    notify(now.message ? shortened(now.message) : "It is ready, under Make.");
  job = now;
  if (hasEnded && dialog.open) show();
  else showNews();
}

async function openDialog() {
  await textIsReady();
  await show();
  dialog.showModal();
}

/** @param {string} list  a file in the folder */
export function openGuestList(list) {
  answers.set("list", list);
  kind = "cards";
  openDialog();
}

byId("show-make").onclick = openDialog;
byId("close-make").onclick = () => dialog.close();
dialog.onclose = () => document.body.append(byId("notice"));
// Stars are given in another tab.
addEventListener("storage", () => dialog.open && kind === "edition" && show());
on("news", (/** @type {News} */ news) => meet(news.job));
on("lost", () => (job = { state: "idle", number: 0 }));
on("open", () => dialog.close());
