// A person's page saves what differs from what it was drawn with, and replaces only what it showed. So
// it must show, and count from, this phone's own edits that are still on their way.

import { all, one } from "./dom.js";
import { refreshSoon } from "./live.js";
import { DRAWN_WITH } from "./outbox.js";
import { unshownEdits } from "./unshown-edits.js";

/**
 * The save that has not been answered yet.
 * @type {import("./outbox.js").Item | undefined}
 */
let unanswered;

const earlierValues = () => all(document, `#person [name^="${DRAWN_WITH}"]`, HTMLInputElement);

/** @param {HTMLInputElement} was */
const fieldOf = (was) => was.name.slice(DRAWN_WITH.length);

/**
 * As the server would draw it, so that a later redrawing replaces it.
 * @type {(form: HTMLFormElement, field: string, value: string) => void}
 */
function drawWith(form, field, value) {
  for (const text of all(form, `[name=${field}]`, HTMLTextAreaElement)) text.defaultValue = value;
  for (const box of all(form, `[name=${field}][type=checkbox]`, HTMLInputElement))
    box.defaultChecked = value === "true";
  for (const it of all(form, `[name=${field}] option`, HTMLOptionElement)) it.defaultSelected = it.value === value;
}

function showWaitingEdits() {
  const form = earlierValues()[0]?.form;
  if (!form || form.matches("[data-dirty], [aria-busy]")) return;
  const edits = unshownEdits().get(one(form, "[name=name]", HTMLInputElement).value);
  if (!edits) return;
  for (const was of earlierValues().filter((it) => fieldOf(it) in edits)) {
    was.value = edits[fieldOf(was)];
    drawWith(form, fieldOf(was), was.value);
  }
  // The page is no longer as the server drew it, so it must come again even if they are refused.
  one(document, "#bench", HTMLElement).removeAttribute("data-version");
}

document.addEventListener("submit", ({ target }) => {
  const form = earlierValues()[0]?.form;
  if (!form || form !== target) return;
  const typed = Object.fromEntries(new FormData(form));
  for (const was of earlierValues()) {
    was.dataset.saved ??= was.value;
    const sent = unanswered?.fields[fieldOf(was)];
    was.value = (sent === typed[fieldOf(was)] ? unanswered?.fields[was.name] : sent) ?? was.dataset.saved;
  }
});

document.addEventListener("outbox:queued", ({ detail: { item } }) => {
  if (item.form?.id === earlierValues()[0]?.form?.getAttribute("id") && !item.fields.erase) unanswered = item;
});

document.addEventListener("outbox:done", ({ detail: { item } }) => {
  if (item.id !== unanswered?.id) return;
  for (const was of earlierValues()) was.dataset.saved = item.fields[fieldOf(was)];
  unanswered = undefined;
});

document.addEventListener("outbox:refused", ({ detail: { item } }) => {
  if (item.id === unanswered?.id) unanswered = undefined;
  else refreshSoon();
});

document.addEventListener("page:refreshed", showWaitingEdits);
showWaitingEdits();
