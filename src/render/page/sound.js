// Every sound is synthesised, so the page holds no recordings.

/** @type {{context: AudioContext, volume: GainNode} | undefined} */
let audio;
let muted = false;

/** Mutes or unmutes, a tune that has begun included, and tells whether the page is now silent. */
export function toggleMute() {
  muted = !muted;
  if (audio) audio.volume.gain.value = muted ? 0 : 1;
  return muted;
}

/** iOS leaves sound "interrupted" after a call or another app, and may resume it only within a tap. */
function resumeSound() {
  if (audio && audio.context.state !== "running") audio.context.resume().catch(() => {});
}

for (const type of ["touchend", "click", "keydown"]) addEventListener(type, resumeSound, { capture: true });

/**
 * Plays a source that dies away. Times are in seconds from now.
 * @param {(context: AudioContext, start: number) => AudioScheduledSourceNode} makeSource
 * @param {{at: number, length: number, loudness: number}} envelope
 */
function strike(makeSource, { at, length, loudness }) {
  // A browser allows sound only after a click or a key. What came before would all sound at once then.
  if (muted || navigator.userActivation?.hasBeenActive === false) return;
  if (!audio) {
    const context = new AudioContext();
    audio = { context, volume: new GainNode(context) };
    audio.volume.connect(context.destination);
  }
  resumeSound();
  const start = audio.context.currentTime + at;
  const source = makeSource(audio.context, start);
  const fade = new GainNode(audio.context, { gain: 0 });
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(loudness, start + 0.005);
  fade.gain.exponentialRampToValueAtTime(0.001, start + length);
  source.connect(fade).connect(audio.volume);
  source.start(start);
  source.stop(start + length);
}

/**
 * @param {number} hertz
 * @param {number} length
 * @param {{at?: number, loudness?: number, type?: OscillatorType, glideTo?: number}} options
 */
function tone(hertz, length, { at = 0, loudness = 0.15, type = "triangle", glideTo = hertz } = {}) {
  strike(
    (context, start) => {
      const oscillator = new OscillatorNode(context, { type });
      oscillator.frequency.setValueAtTime(hertz, start);
      oscillator.frequency.exponentialRampToValueAtTime(glideTo, start + length);
      return oscillator;
    },
    { at, length, loudness },
  );
}

/**
 * @param {number} length
 * @param {number} loudness
 */
function noise(length, loudness, at = 0) {
  strike(
    (context) => {
      const buffer = context.createBuffer(1, Math.ceil(length * context.sampleRate), context.sampleRate);
      buffer.copyToChannel(
        Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
        0,
      );
      return new AudioBufferSourceNode(context, { buffer });
    },
    { at, length, loudness },
  );
}

/**
 * Plays notes one after another, and holds the last.
 * @param {number[]} semitones Above middle C.
 * @param {number} beat
 * @param {OscillatorType} type
 */
function tune(semitones, beat, type) {
  semitones.forEach((semitone, index) => {
    const hertz = 261.63 * 2 ** (semitone / 12);
    const length = index === semitones.length - 1 ? 1.6 : 2 * beat;
    tone(hertz, length, { at: index * beat, type, loudness: 0.07 });
    tone(hertz / 2, length, { at: index * beat });
  });
}

export const sounds = {
  land: () => tone(240, 0.08, { glideTo: 140 }),
  tick: () => tone(900, 0.03, { loudness: 0.05 }),
  take: () => tone(420, 0.25, { glideTo: 90 }),
  dice: () => [0, 0.07, 0.16, 0.22, 0.33].forEach((at) => noise(0.04, 0.12, at)),
  clash() {
    noise(0.2, 0.25);
    // Partials that are no multiples of each other ring like steel.
    for (const hertz of [1180, 1730, 2610]) tone(hertz, 0.45, { type: "sine", loudness: 0.08 });
    tone(130, 0.2, { glideTo: 50, loudness: 0.3 });
  },
  win: () => tune([0, 4, 7, 12, 9, 12, 16], 0.14, "square"),
  lose: () => tune([3, 2, -2, -4, -9], 0.32, "sawtooth"),
  draw: () => tune([7, 2, 7], 0.22, "sine"),
};
