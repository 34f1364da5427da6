// Fits each envelope on its one page, in a way that does not depend on the team.

import { all } from "./dom.js";

const SHRINK = 0.94;
const SMALLEST_PX = 4;

/** @param {Element} element */
const fontSize = (element) => Number.parseFloat(getComputedStyle(element).fontSize);

// Both teams' texts take the same room, so what follows them stands at the same height.
const teamTexts = all(document, ".of-team", HTMLElement).filter((it) => it.childElementCount);
const tallest = Math.max(...teamTexts.map((it) => it.offsetHeight / fontSize(it)));
for (const text of teamTexts) text.style.minHeight = `${tallest}em`;

// Measured together and then changed together, so that a round costs one layout.
let tooLong = all(document, ".envelope", HTMLElement);
while (tooLong.length) {
  tooLong = tooLong.filter((it) => it.scrollHeight > it.clientHeight && fontSize(it) > SMALLEST_PX);
  const sizes = tooLong.map((it) => fontSize(it) * SHRINK);
  tooLong.forEach((inside, at) => {
    inside.style.fontSize = `${sizes[at]}px`;
  });
}
