// What every signed-in page runs.

import { ask, pause, showOffline } from "./connection.js";
import "./cover.js";
import { around, one } from "./dom.js";
import { dock } from "./forms.js";
import { refresh } from "./live.js";
import { send } from "./outbox.js";
import "./outbox-list.js";
import "./pending.js";
import "./restored.js";
import "./sign-out.js";
import "./text-limit.js";
import { toast } from "./toast.js";

const menu = one(document, "#menu", HTMLDetailsElement);

document.addEventListener("click", ({ target }) => {
  if (!around(target, "#menu", HTMLElement)) menu.open = false;
  if (around(target, "[data-print]", HTMLElement)) print();
});
menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  one(menu, "summary", HTMLElement).focus();
});

// For the classic scripts.
Object.assign(globalThis, { page: { ask, pause, refresh, showOffline }, commands: { send, toast, dock } });
