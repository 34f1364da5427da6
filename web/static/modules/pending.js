// Redraws a page until the work that it waits for, such as the odds, is done.

const ASK_AGAIN_MS = 500;

let timer = 0;

function wait() {
  clearTimeout(timer);
  if (document.querySelector("[data-pending]")) timer = setTimeout(() => page.refresh().catch(wait), ASK_AGAIN_MS);
}

document.addEventListener("page:refreshed", wait);
wait();
