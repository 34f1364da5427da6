// The upload form, and previews that are redrawn as the master makes his choices.

import { all, around, one } from "./dom.js";

// A file past the limit is refused before it is sent over a slow network.
for (const form of all(document, "#upload", HTMLFormElement)) {
  form.addEventListener("submit", (event) => {
    const size = one(form, "[type=file]", HTMLInputElement).files?.[0]?.size ?? 0;
    if (size <= Number(form.dataset.limit)) return;
    event.preventDefault();
    one(form, ".problem", HTMLElement).textContent = form.dataset.tooBig ?? "";
  });
}

// The preview's address holds the master's choices, so redrawing it is an ordinary refresh.
document.addEventListener("change", async ({ target }) => {
  const form = around(target, "form[data-redraws]", HTMLFormElement);
  if (!form || !(target instanceof HTMLElement && "name" in target && "value" in target)) return;
  const choices = new URLSearchParams(location.search);
  const isBox = target instanceof HTMLInputElement && target.type === "checkbox";
  choices.set(String(target.name), String(isBox ? target.checked : target.value));
  history.replaceState(null, "", `?${choices}`);
  delete form.dataset.dirty;
  form.ariaBusy = "true";
  await page.refresh().catch(() => page.showOffline(true));
  form.ariaBusy = null;
});
