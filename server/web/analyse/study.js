// The game under analysis, at most one side line, and the place in them. The URL holds all of it.

/** @import { Question } from "../types.js" */

import { link, movesIn, questionIn } from "../links.js";

export class Study {
  /** The rules and the first position.
   * @type {Question} */
  origin;
  /** @type {string[]} */
  main;
  /** The moves of the side line, which leaves the game after `fork` plies.
   * @type {string[]} */
  side = [];
  fork = 0;
  ply;

  /** @param {Question} question */
  constructor({ moves = [], ...origin }) {
    this.origin = origin;
    this.main = moves;
    this.ply = moves.length;
  }

  /** @param {URLSearchParams} params */
  static from(params) {
    const study = new Study(questionIn(params));
    /** @type {(name: string, most: number) => number} */
    const count = (name, most) =>
      /^\d+$/.test(params.get(name) ?? "") ? Math.min(Number(params.get(name)), most) : most;
    study.side = movesIn(params, "side");
    study.fork = count("fork", study.main.length);
    study.ply = count("ply", study.line.length);
    return study;
  }

  /** @param {{ review?: boolean, clock?: boolean }} switches */
  link(switches) {
    const { origin, main, side, fork, ply, line } = this;
    const place = { side, fork: side.length ? fork : undefined, ply: ply < line.length ? ply : undefined };
    return link("analyse", { ...origin, moves: main, ...place, ...switches });
  }

  /** The moves that stepping goes through. */
  get line() {
    return this.side.length ? [...this.main.slice(0, this.fork), ...this.side] : this.main;
  }

  /** @returns {Question} */
  question(moves = this.line.slice(0, this.ply)) {
    return { ...this.origin, moves, play_on: true };
  }

  /** @param {number} ply */
  goTo(ply) {
    this.ply = Math.max(0, Math.min(ply, this.line.length));
    if (this.ply < this.fork) this.side = [];
  }

  /** @param {number} ply */
  goToMain(ply) {
    this.side = [];
    this.goTo(ply);
  }

  /**
   * @param {string} move
   * @param {boolean} mayExtend whether a move after the game's last becomes part of the game
   */
  play(move, mayExtend) {
    const { line, ply, main } = this;
    const onMain = !this.side.length || ply <= this.fork;
    if (line[ply] !== move) {
      if (onMain && main[ply] === move) this.side = [];
      else if (onMain && ply === main.length && mayExtend) [this.main, this.side] = [[...main, move], []];
      else if (onMain) [this.fork, this.side] = [ply, [move]];
      else this.side = [...line.slice(this.fork, ply), move];
    }
    this.ply += 1;
  }

  /** Makes the side line the game. */
  promote() {
    this.main = this.line;
    this.side = [];
  }
}
