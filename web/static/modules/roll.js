// Shows each tick of the roll call on its row at once, even while it waits in the outbox.

import { all, one } from "./dom.js";
import { waiting } from "./outbox.js";

const rows = () => all(document, "#roll form", HTMLFormElement);

/** @type {(item: import("./outbox.js").Item, row: HTMLFormElement) => boolean} */
const isFor = (item, row) => item.verb === "mark_present" && item.fields.name === row.dataset.name;

function draw() {
  const queued = waiting().reverse();
  let missing = 0;
  for (const row of rows()) {
    const latest = queued.find((item) => isFor(item, row));
    const isHere = (latest?.fields.present ?? row.dataset.here) === "true";
    row.classList.toggle("unsent", Boolean(latest));
    one(row, "button", HTMLButtonElement).setAttribute("aria-pressed", `${isHere}`);
    one(row, "[name=present]", HTMLInputElement).value = `${!isHere}`;
    missing += Number(!isHere);
  }
  for (const count of all(document, "#missing", HTMLElement)) count.textContent = `${missing}`;
}

// The page is redrawn a moment after the answer, and the row must not flick back meanwhile.
document.addEventListener("outbox:done", ({ detail: { item } }) => {
  for (const row of rows().filter((it) => isFor(item, it))) row.dataset.here = item.fields.present;
  draw();
});
document.addEventListener("outbox:changed", draw);
document.addEventListener("page:refreshed", draw);
draw();
