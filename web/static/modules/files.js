// The upload form, and previews that are redrawn as the master makes his choices.

import { all, around, one } from "./dom.js";

// A file past the limit is refused before it is sent over a slow network.
for (const form of all(document, "#upload", HTMLFormElement)) {
  form.addEventListener("submit", (event) => {
    const files = [...(one(form, "[type=file]", HTMLInputElement).files ?? [])];
    if (files.every((file) => file.size <= Number(form.dataset.limit))) return;
    event.preventDefault();
    one(form, ".problem", HTMLElement).textContent = form.dataset.tooBig ?? "";
  });
}

async function redraw() {
  for (;;) {
    try {
      await page.refresh();
      return page.showOffline(false);
    } catch {
      page.showOffline(true);
      await page.pause(2000);
    }
  }
}

// The preview's address holds the master's choices, so redrawing it is an ordinary refresh.
document.addEventListener("change", async ({ target }) => {
  const form = around(target, "form[data-redraws]", HTMLFormElement);
  if (!form || !(target instanceof HTMLElement && "name" in target && "value" in target)) return;
  const choices = new URLSearchParams(location.search);
  const isBox = target instanceof HTMLInputElement && target.type === "checkbox";
  // It goes last, since of two columns chosen for one thing the later wins.
  choices.delete(String(target.name));
  choices.set(String(target.name), String(isBox ? target.checked : target.value));
  history.replaceState(null, "", `?${choices}`);
  delete form.dataset.dirty;
  // A busy form is not sent, so nothing is loaded by a preview that is out of date.
  const forms = all(document, "form[data-redraws]", HTMLFormElement);
  for (const each of forms) each.ariaBusy = "true";
  const address = location.href;
  await redraw();
  if (address !== location.href) return;
  for (const each of forms) each.ariaBusy = null;
  // A field that was touched no longer follows the page, and one choice may have undone another.
  for (const grid of all(document, "#grid", HTMLFormElement)) grid.reset();
});
