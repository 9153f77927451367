// A game and its side lines, as a tree of moves.

/** @import { Line } from "../types.js" */

/** A position in the tree, with the move that leads to it and what is said of that move. */
export class Branch {
  comment = "";
  /** @type {number[]} */
  glyphs = [];
  /** The first goes on with this line, and the others leave it.
   * @type {Branch[]} */
  children = [];

  /**
   * @param {string} [move] none at the root
   * @param {Branch} [parent]
   */
  constructor(move = "", parent = undefined) {
    this.move = move;
    this.parent = parent;
    /** @type {number} */
    this.ply = parent ? parent.ply + 1 : 0;
  }

  /** The way here from the root, without the root. */
  get path() {
    /** @type {Branch[]} */
    const path = [];
    for (let branch = /** @type {Branch} */ (this); branch.parent; branch = branch.parent) path.push(branch);
    return path.reverse();
  }

  get moves() {
    return this.path.map(({ move }) => move);
  }

  /** This move and those that go on with its line. */
  get onward() {
    /** @type {Branch[]} */
    const line = [];
    for (let branch = /** @type {Branch} */ (this); branch; branch = branch.children[0]) line.push(branch);
    return line;
  }

  /** The side lines that replace this move.
   * @returns {Branch[][]} */
  get alternatives() {
    const [first, ...others] = this.parent?.children ?? [];
    return first === this ? others.map(({ onward }) => onward) : [];
  }

  /** @param {string} move */
  child(move) {
    return this.children.find((child) => child.move === move);
  }

  /**
   * The position after a move, which is added if it is new.
   * @param {string} move
   */
  grow(move) {
    const known = this.child(move);
    if (known) return known;
    const child = new Branch(move, this);
    this.children.push(child);
    return child;
  }
}

/**
 * Adds a line with its notes and side lines, and gives its last position.
 * @type {(start: Branch, line: Partial<Line>) => Branch}
 */
function graft(start, { moves = [], comments = [], glyphs = [], variations = [] }) {
  const line = [start];
  for (const [index, move] of moves.entries()) {
    const branch = line[index].grow(move);
    branch.comment = [branch.comment, comments[index + 1]].filter(Boolean).join(" ");
    branch.glyphs = [...new Set([...branch.glyphs, ...(glyphs[index] ?? [])])];
    line.push(branch);
  }
  for (const variation of variations) graft(line[variation.ply - 1], variation);
  return line[moves.length];
}

/** @type {(branches: Branch[], preface?: string) => Line} */
const lineOf = (branches, preface = "") => ({
  moves: branches.map(({ move }) => move),
  comments: [preface, ...branches.map(({ comment }) => comment)],
  glyphs: branches.map(({ glyphs }) => glyphs),
  variations: branches.flatMap(({ alternatives }, index) =>
    alternatives.map((line) => ({ ply: index + 1, ...lineOf(line) })),
  ),
});

export class Tree {
  root = new Branch();
  /** Where the game ends. Moves after it are a side line too. */
  end;

  /** @param {Partial<Line>} line */
  constructor(line) {
    this.root.comment = line.comments?.[0] ?? "";
    this.end = graft(this.root, line);
  }

  /** The side line that plays on after the game's end. */
  get sequel() {
    return this.end.children[0]?.onward ?? [];
  }

  /** @returns {Line} */
  toLine() {
    const line = lineOf(this.end.path, this.root.comment);
    // In PGN a variation replaces a move, so one that plays on begins by repeating the last.
    const sequel = [new Branch(this.end.move), ...this.sequel];
    if (sequel.length > 1) line.variations.push({ ply: this.end.ply, ...lineOf(sequel) });
    return line;
  }

  /**
   * The position after as many of the moves as the tree has.
   * @param {string[]} moves
   */
  follow(moves) {
    let branch = this.root;
    for (const move of moves) {
      const child = branch.child(move);
      if (!child) break;
      branch = child;
    }
    return branch;
  }

  /**
   * The last position of the game on the way to `branch`, which is itself if it is in the game.
   * @param {Branch} branch
   */
  forkOf(branch) {
    const game = this.end.path;
    return branch.path.findLast((step, index) => step === game[index]) ?? this.root;
  }

  /**
   * The last position of the line that `branch` is in.
   * @param {Branch} branch
   */
  tipOf(branch) {
    return this.forkOf(branch) === branch ? this.end : (branch.onward.at(-1) ?? branch);
  }

  /**
   * Makes the line through `branch` the game. What it replaces becomes a side line.
   * @param {Branch} branch
   */
  promote(branch) {
    this.end = this.tipOf(branch);
    for (const step of this.end.path) {
      if (step.parent) step.parent.children = [step, ...step.parent.children.filter((child) => child !== step)];
    }
  }

  /**
   * Deletes the innermost side line that `branch` is in, and gives the position that it began from.
   * @param {Branch} branch
   */
  prune(branch) {
    const first = branch.path.findLast((step) => step.parent === this.end || step.parent?.children[0] !== step);
    if (!first?.parent) return branch;
    first.parent.children = first.parent.children.filter((child) => child !== first);
    return first.parent;
  }
}
