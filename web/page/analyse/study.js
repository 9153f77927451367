// The game under analysis, with its record and side lines, and the place in them.
//
// The URL holds the rules, the game, its players and result, and the line on the board. A study that has more, or
// that the user has worked on, is kept in the store, and its URL names it.

/** @import { Question, SavedGame } from "../types.js" */
/** @import { Branch } from "./tree.js" */

import { link, tagFields } from "../links.js";
import { withCustom } from "../rules.js";
import { GameStore } from "../store.js";
import { endingComment, endingsFor, hasResult } from "./endings.js";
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
    return withCustom({ ...this.record.question, moves: branch.moves, play_on: true });
  }

  /** The rule of the record that no game here has. Any value would be that of another game. */
  get unknownRule() {
    return this.record.tags?.UnknownRule;
  }

  get isInSideLine() {
    return this.tree.forkOf(this.current) !== this.current;
  }

  /** Whether the last move may be the right one for a record that is cut short, so that its text can be read on. */
  get mayReadOn() {
    const { tree, current, record } = this;
    return Boolean(record.source && record.tags?.Unread) && tree.forkOf(current) === current.parent;
  }

  /** The record's comment on a position, and the result if the game once ended there.
   * @param {Branch} branch */
  commentOn(branch) {
    return [branch.comment, endingComment(this.record, branch.moves)].filter(Boolean).join(" ");
  }

  /** The comments, glyphs and side lines, as a download has them. */
  get notes() {
    const tree = treeOf(this.record);
    for (const { moves } of this.record.endings ?? []) {
      const branch = tree.follow(moves);
      branch.comment = this.commentOn(branch);
    }
    const { comments, glyphs, variations } = tree.toLine();
    return { comments, glyphs, variations };
  }

  /** @param {{ review?: boolean, clock?: boolean }} switches */
  link(switches) {
    const { tree, current, record } = this;
    const fork = tree.forkOf(current).ply;
    const tip = tree.tipOf(current);
    const side = this.isInSideLine && { side: tip.moves.slice(fork), fork };
    const place = { ...side, ply: current === tip ? undefined : current.ply };
    const study = this.#isKept ? this.#id : undefined;
    // A link does not say that its game is cut short, so it must not give that part the result of the whole.
    const { White, Black, UnknownRule, Unread } = record.tags ?? {};
    const tags = tagFields(Unread ? { White, Black, UnknownRule } : (record.tags ?? {}));
    return link("analyse", { study, ...record.question, ...place, ...tags, ...switches });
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
      const isOpen = !record.tags?.Unread && !hasResult(record.tags);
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
    shelve([this.#id]);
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
    const question = { ...this.record.question, moves };
    this.#store.game = { ...this.record, ...notes, ...endingsFor(this.record, this.tree), question };
    this.keep();
  }
}
