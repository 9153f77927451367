// The sounds of a game. They are made here, so there is nothing to fetch.

/** @import { Game } from "./types.js" */

import { recall } from "./storage.js";

/** Each tone's start and length in seconds, and its pitch in hertz.
 * @typedef {[number, number, number][]} Sound */

/** @type {Sound} */
const KNOCK = [[0, 0.07, 330]];
/** @type {Sound} */
const CAPTURE = [...KNOCK, [0.11, 0.12, 220]];
/** @type {Sound} */
const END = [...KNOCK, [0.2, 0.5, 523], [0.35, 0.7, 784]];
const LOUDNESS = 0.25;

/** @type {AudioContext | undefined} */
let audio;

export const hasSounds = () => recall("sounds", true);

/** @param {Sound} sound */
function play(sound) {
  // Before the first click a browser would hold the sounds back, and then play them all at once.
  if (!hasSounds() || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  // A phone suspends it while the page is hidden.
  audio.resume().catch(() => {});
  for (const [delay, length, frequency] of sound) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

/**
 * Sounds the move or the end that has come between two views of one game. A step back, or another game, is silent.
 * @param {Game} before
 * @param {Game} game
 */
export function soundChange(before, game) {
  const fresh = game.moves.slice(before.moves.length);
  const goesOn = before.start === game.start && before.moves.every((move, index) => move === game.moves[index]);
  if (!goesOn) return;
  if (game.result && !before.result) play(END);
  else if (fresh.length) play(fresh.some((move) => move.includes("x")) ? CAPTURE : KNOCK);
}
