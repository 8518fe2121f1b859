// Runs every animation, so that all of them keep one speed, pause together and can be cut short.

export const pace = { speed: 1 };
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Set<Animation>} */
const running = new Set();

/**
 * Rejects with an AbortError if it is cut short. With reduced motion the node stands at its last keyframe for
 * the same time, so that a turn can still be followed step by step.
 * @param {Element | null} node
 * @param {Keyframe[]} keyframes
 * @param {number} duration In milliseconds, at normal speed.
 */
export async function animate(node, keyframes, duration, easing = "ease-in-out") {
  const still = keyframes.slice(-1).flatMap((last) => [0, 1].map((offset) => ({ ...last, offset })));
  const frames = reducedMotion.matches ? still : keyframes;
  const animation = new Animation(new KeyframeEffect(node, frames, { duration, easing }));
  animation.playbackRate = pace.speed;
  running.add(animation);
  animation.play();
  await animation.finished;
  // An animation that has just finished cannot be cancelled, but what follows it must not run either.
  if (!running.delete(animation)) throw new DOMException("The animation was cut short", "AbortError");
}

/** @param {number} duration */
export function wait(duration) {
  return animate(null, [], duration);
}

/** @param {number} speed */
export function setSpeed(speed) {
  pace.speed = speed;
  running.forEach((animation) => animation.updatePlaybackRate(speed));
  document.documentElement.style.setProperty("--speed", String(speed));
}

/**
 * Freezes or resumes what is moving, and tells whether anything is.
 * @param {boolean} still
 */
export function hold(still) {
  running.forEach((animation) => (still ? animation.pause() : animation.play()));
  document.documentElement.classList.toggle("held", still);
  return running.size > 0;
}

export function cutAnimations() {
  running.forEach((animation) => animation.cancel());
  running.clear();
  hold(false);
}
