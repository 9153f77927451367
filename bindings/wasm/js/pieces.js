// The ranges of one file that have been fetched.

/** From a first byte to before an end.
 * @typedef {[start: number, end: number]} Span */

/** @typedef {{ start: number, bytes: Uint8Array }} Piece */

/** Two spans are fetched as one if no more than this lies between them. On a phone, a request takes as long. */
const WIDEST_GAP = 2000;

/** The fewest spans that cover these, in order.
 * @type {(spans: Span[]) => Span[]} */
export function joined(spans) {
  /** @type {Span[]} */
  const runs = [];
  for (const [start, end] of [...spans].sort(([one], [other]) => one - other)) {
    const last = runs.at(-1);
    if (last && start <= last[1] + WIDEST_GAP) last[1] = Math.max(last[1], end);
    else runs.push([start, end]);
  }
  return runs;
}

export class Pieces {
  /** In order. None lies within another, so their ends are in order too.
   * @type {Piece[]} */
  #pieces = [];

  /** How many pieces begin at or before `offset`.
   * @param {number} offset */
  #countUpTo(offset) {
    let low = 0;
    let high = this.#pieces.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#pieces[middle].start <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** These bytes, if one piece has them all.
   * @param {Span} span */
  get([start, end]) {
    const piece = this.#pieces[this.#countUpTo(start) - 1];
    if (!piece || end > piece.start + piece.bytes.length) return undefined;
    return piece.bytes.subarray(start - piece.start, end - piece.start);
  }

  /**
   * @param {number} start
   * @param {Uint8Array} bytes
   */
  add(start, bytes) {
    const end = start + bytes.length;
    if (this.get([start, end])) return;
    const place = this.#countUpTo(start - 1);
    let within = 0;
    for (const piece of this.#pieces.slice(place, this.#countUpTo(end))) {
      if (piece.start + piece.bytes.length <= end) within += 1;
    }
    this.#pieces.splice(place, within, { start, bytes });
  }
}
