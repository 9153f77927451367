// Builds a move from picked points, by narrowing down the server's list of legal moves.

/** @import { Game, Mark, Move, RuledMove, Scene } from "../types.js" */

import { other, parseMove, rulingSign } from "../words.js";

/** @type {(points: (string | undefined)[]) => string[]} */
const distinct = (points) => [...new Set(points.filter((point) => point !== undefined))];

export class Picker {
  #game;
  #legal;
  /** The move so far.
   * @type {Partial<Move>} */
  #draft = {};
  /** Why the last pick did nothing. */
  #objection = "";
  /** The whole move, once it is chosen.
   * @type {string | undefined} */
  chosen;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#legal = game.legal.map((text) => ({ ...parseMove(text), text }));
  }

  /** @type {(move: Move) => boolean} */
  #fits = ({ from, to }) => from === (this.#draft.from ?? from) && to === (this.#draft.to ?? to);

  /** @param {string} point */
  pick(point) {
    const { from, to } = this.#draft;
    const options = this.#legal.filter(this.#fits);
    const { turn, phase } = this.#game;
    this.#objection = "";
    if (point === from || point === to) {
      this.cancel();
    } else if (to) {
      this.chosen = options.find((move) => move.capture === point)?.text;
      if (this.chosen) this.#draft.capture = point;
      else if (this.#game[other(turn)].men.includes(point)) this.#objection = "That man is safe in his mill.";
    } else if (this.#legal.some((move) => move.from === point)) {
      this.#draft = { from: point };
    } else if (phase !== "place" && this.#game[turn].men.includes(point)) {
      this.#objection = "That man is penned in.";
    } else {
      const move = options.find((option) => option.to === point && option.from === from);
      this.#draft = move ? { from, to: point } : {};
      if (move && !move.capture) this.chosen = move.text;
    }
  }

  cancel() {
    this.#draft = {};
    this.#objection = "";
  }

  /** What the player should do next. */
  instruction() {
    const { turn, phase } = this.#game;
    if (this.#objection) return this.#objection;
    if (this.#draft.to && !this.chosen) return `A mill! Take a ${other(turn)} man.`;
    if (phase === "place" && this.#draft.from) return "Pick where he goes, or him to put him back.";
    if (phase === "place") {
      return `Place a man on an empty point${this.#legal.some((move) => move.from) ? ", or move one" : ""}.`;
    }
    return phase === "fly" ? "Three men left: fly to any empty point." : "Slide a man along a line.";
  }

  /**
   * The men with the draft carried out, and what can be picked next if `active`.
   * @param {boolean} active
   * @returns {Omit<Scene, "geometry">}
   */
  scene(active) {
    const { turn, moves, phase } = this.#game;
    const { from, to, capture } = this.#draft;
    const men = { white: this.#game.white.men, black: this.#game.black.men };
    const options = active && !this.chosen ? this.#legal.filter(this.#fits) : [];
    if (to) {
      men[turn] = [...men[turn].filter((point) => point !== from), to];
      men[other(turn)] = men[other(turn)].filter((point) => point !== capture);
      const victims = distinct(options.map((move) => move.capture));
      const unsent = this.chosen && to;
      return { ...men, last: { from, to, capture }, closed: Boolean(capture) || !this.chosen, victims, unsent };
    }
    const last = moves.length ? parseMove(moves[moves.length - 1]) : undefined;
    return {
      ...men,
      last,
      closed: Boolean(last?.capture),
      actor: active ? turn : undefined,
      selected: from,
      movable: active ? distinct(this.#legal.map((move) => move.from)) : [],
      targets: from || phase === "place" ? distinct(options.map((move) => move.to)) : [],
    };
  }

  /**
   * A mark for each choice that is open now, with the value of the best move that begins so.
   * @param {RuledMove[]} ranked best first
   */
  marks(ranked) {
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    for (const ruled of this.chosen ? [] : ranked) {
      const move = parseMove(ruled.move);
      const { value } = ruled;
      // In Lasker morris a point's mark is that of placing there, until a man is picked.
      if (this.#game.phase === "place" && move.from !== this.#draft.from) continue;
      const onLine = this.#game.phase === "slide" && !this.#draft.from;
      const to = (this.#draft.to && move.capture) || move.to;
      const key = onLine ? `${move.from}-${to}` : to;
      if (value === "unknown" || !this.#fits(move) || marks.has(key)) continue;
      const best = ruled.text === ranked[0].text;
      marks.set(key, {
        value,
        sign: rulingSign(ruled),
        text: ruled.text,
        to,
        from: onLine ? move.from : undefined,
        best,
      });
    }
    return [...marks.values()];
  }
}
