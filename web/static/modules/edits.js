// A person's page saves what differs from what it was drawn with. A second save on the same page must
// differ from the first, or taking a change back would count as no change.

import { all, around } from "./dom.js";
import { DRAWN_WITH } from "./outbox.js";

/**
 * The save that has not been answered yet.
 * @type {import("./outbox.js").Item | undefined}
 */
let unanswered;

const earlierValues = () => all(document, `#person [name^="${DRAWN_WITH}"]`, HTMLInputElement);

/** @param {HTMLInputElement} was */
const fieldOf = (was) => was.name.slice(DRAWN_WITH.length);

document.addEventListener("submit", ({ target }) => {
  const form = around(target, "#person form", HTMLFormElement);
  if (!form) return;
  const typed = new FormData(form);
  for (const was of earlierValues()) {
    was.dataset.saved ??= was.value;
    const sent = unanswered?.fields[fieldOf(was)];
    was.value = (sent === typed.get(fieldOf(was)) ? unanswered?.fields[was.name] : sent) ?? was.dataset.saved;
  }
});

document.addEventListener("outbox:queued", ({ detail: { item } }) => {
  if (item.form?.id === earlierValues()[0]?.form?.getAttribute("id")) unanswered = item;
});

document.addEventListener("outbox:done", ({ detail: { item } }) => {
  if (item.id !== unanswered?.id) return;
  for (const was of earlierValues()) was.dataset.saved = item.fields[fieldOf(was)];
  unanswered = undefined;
});

document.addEventListener("outbox:refused", ({ detail: { item } }) => {
  if (item.id === unanswered?.id) unanswered = undefined;
});
