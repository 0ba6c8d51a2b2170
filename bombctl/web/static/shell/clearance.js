// Keeps what cannot be undone from appearing under a finger that has just tapped. No wait is long
// enough for every slow second tap, so such a control is drawn beside the finger.
//
// These controls have `data-final`. Its value is "row" if the control makes way sideways.

const CLEAR_PX = 8;
const STEP_PX = 4;
const FURTHEST_PX = 240;
const MOST_TRIES = 4;

/** @type {(box: DOMRect, spot: Spot, margin?: number) => boolean} */
export const holds = ({ left, right, top, bottom }, { x, y }, margin = 0) =>
  left - margin <= x && x <= right + margin && top - margin <= y && y <= bottom + margin;

/** @type {(control: Element, finger: Spot) => boolean} */
const isUnder = (control, finger) => holds(control.getBoundingClientRect(), finger, CLEAR_PX);

/**
 * Gives the control the smallest margin that takes it from under the finger.
 * @param {HTMLElement} control
 * @param {Spot} finger
 */
function makeWay(control, finger) {
  const sides = control.dataset.final === "row" ? ["left"] : ["top", "bottom"];
  for (let px = STEP_PX; px <= FURTHEST_PX; px += STEP_PX) {
    for (const side of sides) {
      control.style.margin = "";
      control.style.setProperty(`margin-${side}`, `${px}px`);
      if (!isUnder(control, finger)) return;
    }
  }
  control.style.margin = "";
}

/** A control keeps the place to which it made way, until its words change. @param {Element} control */
export function putBack(control) {
  if (control instanceof HTMLElement) control.style.margin = "";
}

/**
 * @param {Spot} finger
 * @param {Element[]} controls
 * @param {(control: Element) => DOMRect | undefined} oldBox Where each was before the redraw. One
 *   that was under the finger already stays there.
 */
export function keepClearOf(finger, controls, oldBox) {
  const finals = /** @type {HTMLElement[]} */ (controls).filter((control) => {
    const was = oldBox(control);
    return control.matches("[data-final]") && !(was && holds(was, finger, CLEAR_PX));
  });
  // One that makes way may push another under the finger.
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const control = finals.find((each) => isUnder(each, finger));
    if (control) makeWay(control, finger);
  }
}
