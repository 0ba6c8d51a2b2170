// The phone's screen, its vibration motor and its owner's wish for less motion.

/** Browsers offer a wake lock only on HTTPS and localhost, and drop it when the page is hidden. */
export function keepAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  addEventListener("pointerup", ask, { once: true }); // Safari wants a touch first
  ask();
}

/**
 * Browsers refuse to vibrate until the page has been touched.
 * @param {number} ms
 */
export function vibrate(ms) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(ms);
}

export const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
