// Builds a move from picked points, by narrowing down the server's list of legal moves.

/** @import { Game, Mark, Move, GradedMove, Scene } from "../types.js" */

import { t } from "../language.js";
import { other, parseMove, rulingSign } from "../words.js";

/** @type {(points: (string | undefined)[]) => string[]} */
const distinct = (points) => [...new Set(points.filter((point) => point !== undefined))];

/** @type {(game: Game) => Move[]} */
export const bansOf = ({ white, black }) => distinct([white.ban ?? undefined, black.ban ?? undefined]).map(parseMove);

export class Picker {
  #game;
  #legal;
  /** The move so far.
   * @type {Partial<Move> & { captures: string[] }} */
  #draft = { captures: [] };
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
  #fits = ({ from, to, captures }) =>
    from === (this.#draft.from ?? from) &&
    to === (this.#draft.to ?? to) &&
    this.#draft.captures.every((man) => captures.includes(man));

  /** The men that `move` has yet to take. The order in which they are picked makes no other move.
   * @type {(move: Move) => string[]} */
  #toTake = ({ captures }) => captures.filter((man) => !this.#draft.captures.includes(man));

  /** The mover's ban. */
  get #ban() {
    const { ban } = this.#game[this.#game.turn];
    return ban ? parseMove(ban) : undefined;
  }

  /** @param {string} point */
  pick(point) {
    const { from, to } = this.#draft;
    const { turn, phase } = this.#game;
    const ban = this.#ban;
    const banned = t("pick-banned", { from: ban?.from, to: ban?.to });
    this.#objection = "";
    if (point === from || point === to) {
      this.cancel();
    } else if (to) {
      this.#take(point);
    } else if (this.#legal.some((move) => move.from === point)) {
      this.#draft = { from: point, captures: [] };
    } else if (ban && (ban.from === point || (ban.from === from && ban.to === point))) {
      this.#objection = banned;
    } else if (phase !== "place" && this.#game[turn].men.includes(point)) {
      this.#objection = t("refused-penned");
    } else {
      const move = this.#legal.find((option) => option.to === point && option.from === from);
      this.#draft = move ? { from, to: point, captures: [] } : { captures: [] };
      if (move?.captures.length === 0) this.chosen = move.text;
    }
  }

  /** @param {string} point */
  #take(point) {
    const move = this.#legal.filter(this.#fits).find((option) => this.#toTake(option).includes(point));
    if (move) {
      this.#draft.captures = [...this.#draft.captures, point];
      if (this.#toTake(move).length === 0) this.chosen = move.text;
    } else if (this.#game[other(this.#game.turn)].men.includes(point) && !this.#draft.captures.includes(point)) {
      this.#objection = t("pick-safe");
    }
  }

  cancel() {
    this.#draft = { captures: [] };
    this.#objection = "";
  }

  /** What the player should do next. */
  instruction() {
    const { turn, phase } = this.#game;
    if (this.#objection) return this.#objection;
    if (this.#draft.to && !this.chosen) {
      if (this.#draft.captures.length) return t("pick-take-another", { side: turn });
      const mills = this.#legal.find(this.#fits)?.captures.length ?? 1;
      return t("pick-take", { mills, side: turn });
    }
    if (phase === "place" && this.#draft.from) return t("pick-destination");
    if (phase === "place") {
      return t("pick-place", { slides: this.#legal.some((move) => move.from) });
    }
    if (this.#ban) return t("pick-slide-banned", { from: this.#ban.from, to: this.#ban.to });
    return phase === "fly" ? t("pick-fly") : t("pick-slide");
  }

  /**
   * The men with the draft carried out, and what can be picked next if `active`.
   * @param {boolean} active
   * @returns {Omit<Scene, "geometry">}
   */
  scene(active) {
    const { turn, moves, phase } = this.#game;
    const { from, to, captures } = this.#draft;
    const men = { white: this.#game.white.men, black: this.#game.black.men };
    const options = active && !this.chosen ? this.#legal.filter(this.#fits) : [];
    if (to) {
      men[turn] = [...men[turn].filter((point) => point !== from), to];
      men[other(turn)] = men[other(turn)].filter((point) => !captures.includes(point));
      const victims = distinct(options.flatMap(this.#toTake));
      const unsent = this.chosen && to;
      return { ...men, last: { from, to, captures }, closed: captures.length > 0 || !this.chosen, victims, unsent };
    }
    const last = moves.length ? parseMove(moves[moves.length - 1]) : undefined;
    return {
      ...men,
      last,
      closed: Boolean(last?.captures.length),
      bans: bansOf(this.#game),
      actor: active ? turn : undefined,
      selected: from,
      movable: active ? distinct(this.#legal.map((move) => move.from)) : [],
      targets: from || phase === "place" ? distinct(options.map((move) => move.to)) : [],
    };
  }

  /**
   * A mark for each choice that is open now, with the value of the best move that begins so.
   * @param {GradedMove[]} ranked best first
   */
  marks(ranked) {
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    for (const ruled of this.chosen ? [] : ranked) {
      const move = parseMove(ruled.move);
      const { value, kind } = ruled;
      const text = kind ? t("marked-draw", { kind, value: ruled.text }) : ruled.text;
      // In Lasker morris a point's mark is that of placing there, until a man is picked.
      if (this.#game.phase === "place" && move.from !== this.#draft.from) continue;
      if (value === "unknown" || !this.#fits(move)) continue;
      const onLine = this.#game.phase === "slide" && !this.#draft.from;
      const from = onLine ? move.from : undefined;
      const best = ruled.text === ranked[0].text;
      for (const to of this.#draft.to ? this.#toTake(move) : [move.to]) {
        const key = onLine ? `${from}-${to}` : to;
        if (!marks.has(key)) marks.set(key, { value, kind, sign: rulingSign(ruled), text, to, from, best });
      }
    }
    return [...marks.values()];
  }
}
