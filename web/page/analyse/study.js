// The game under analysis, with its record and side lines, and the place in them.
//
// The URL holds the rules, the game, its players and result, and the line on the board. A study that has more is
// kept in the store, and its URL names it.

/** @import { Question, SavedGame } from "../types.js" */

import { link, tagFields } from "../links.js";
import { GameStore } from "../store.js";
import { recordTitle } from "../words.js";
import { keyOf, shelve } from "./shelf.js";
import { Tree } from "./tree.js";

const newId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/** @type {(game: SavedGame) => Tree} */
const treeOf = (game) => new Tree({ ...game, moves: game.question.moves });

export class Study {
  #id;
  #isKept;
  #store;
  tree;
  /** The position on the board. */
  current;

  /**
   * @param {SavedGame} game with all of its rules
   * @param {string} [id] if it is kept already
   */
  constructor(game, id) {
    this.#id = id ?? newId();
    this.#isKept = Boolean(id);
    this.#store = new GameStore(keyOf(this.#id), game);
    this.tree = treeOf(this.record);
    this.current = this.tree.end;
  }

  get record() {
    return this.#store.game;
  }

  /** @returns {Question} */
  question(branch = this.current) {
    return { ...this.record.question, moves: branch.moves, play_on: true };
  }

  get isInSideLine() {
    return this.tree.forkOf(this.current) !== this.current;
  }

  /** @param {{ review?: boolean, clock?: boolean }} switches */
  link(switches) {
    const { tree, current, record } = this;
    const fork = tree.forkOf(current).ply;
    const tip = tree.tipOf(current);
    const side = this.isInSideLine && { side: tip.moves.slice(fork), fork };
    const place = { ...side, ply: current === tip ? undefined : current.ply };
    const study = this.#isKept ? this.#id : undefined;
    return link("analyse", { study, ...record.question, ...place, ...tagFields(record.tags ?? {}), ...switches });
  }

  /** Steps along the current line. Before its fork, that is the line that it left.
   * @param {number} plies */
  step(plies) {
    const line = [this.tree.root, ...this.tree.tipOf(this.current).path];
    this.current = line[Math.max(0, Math.min(this.current.ply + plies, line.length - 1))];
  }

  /**
   * Plays legal moves from the current position. Where they leave the game they are a side line.
   * @param {string[]} moves
   * @param {boolean} mayExtend whether moves after the last of a game without a result become part of it
   */
  play(moves, mayExtend) {
    this.#edit(() => {
      const { tree, record } = this;
      const isOpen = !record.tags?.Unread && (record.tags?.Result ?? "*") === "*";
      const isExtension = this.current === tree.end && (tree.end === tree.root || (mayExtend && isOpen));
      this.current = moves.reduce((branch, move) => branch.grow(move), this.current);
      if (isExtension) tree.promote(this.current);
    });
  }

  /** Makes the current side line the game. */
  promote() {
    this.#edit(() => this.tree.promote(this.current));
  }

  /** Deletes the current side line. */
  prune() {
    this.#edit(() => (this.current = this.tree.prune(this.current)));
  }

  /** Puts the study in the store, where it then stays up to date. */
  keep() {
    this.#isKept = true;
    const { question, tags } = this.record;
    const entry = { id: this.#id, title: recordTitle(question, tags), link: link("analyse", { study: this.#id }) };
    shelve({ ...entry, size: JSON.stringify(this.record).length });
    this.#store.save(this.record);
  }

  /**
   * @param {() => void} changed is called when another tab has changed the study
   * @param {AbortSignal} signal
   */
  watch(changed, signal) {
    this.#store.watch(() => {
      const { moves } = this.current;
      this.tree = treeOf(this.record);
      this.current = this.tree.follow(moves);
      changed();
    }, signal);
  }

  /** Changes the newest version of the study, so that tabs add to each other's work.
   * @param {() => unknown} change */
  #edit(change) {
    if (this.#store.refresh()) {
      const { moves } = this.current;
      this.tree = treeOf(this.record);
      this.current = moves.reduce((branch, move) => branch.grow(move), this.tree.root);
    }
    change();
    const { moves, ...notes } = this.tree.toLine();
    this.#store.game = { ...this.record, ...notes, question: { ...this.record.question, moves } };
    if (this.#isKept || notes.variations.length) this.keep();
  }
}
