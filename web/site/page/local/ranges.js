// In a worker: the files that are read in ranges, from this device where their pieces are kept, and else from the host.

/** @import { Reader } from "../instance.js" */
/** @import { Listed } from "../listed.js" */
/** @import { Piece } from "../pieces.js" */

import { RemoteFolder } from "../remote-folder.js";
import { Blocks } from "./blocks.js";
import { TABLES } from "./download.js";

export class Ranges {
  #files;
  #heard;
  #folder;
  #blocks = new Blocks();
  /** Whether the kept pieces have been looked for during this question. */
  #hasLooked = false;

  /**
   * @param {Listed[]} files
   * @param {(bytes: number) => void} heard is told of all that comes
   */
  constructor(files, heard) {
    this.#files = files;
    this.#heard = heard;
    this.#folder = this.#newFolder();
  }

  #newFolder() {
    this.#blocks.forgetTaken();
    return new RemoteFolder(TABLES, this.#files, { refusesWhole: true, heard: this.#heard });
  }

  /** @type {Reader} */
  read = (path) => this.#folder.read(path);

  /** The paths of the files that have been read in vain. */
  get wanted() {
    return this.#folder.wanted.map(({ path }) => path);
  }

  get trouble() {
    return this.#blocks.trouble;
  }

  /** Call it before each question. */
  begin() {
    this.#hasLooked = false;
    this.#folder.dropWanted();
    if (this.#folder.tidy()) this.#blocks.forgetTaken();
  }

  /** Forgets all of a file that has turned out damaged. The module must start afresh too.
   * @param {string} path */
  async drop(path) {
    const file = this.#files.find((listed) => listed.path === path);
    if (file) await this.#blocks.remove(file);
    this.#folder = this.#newFolder();
  }

  /** Takes up the kept pieces of the wanted files, and says whether there were any. */
  async restore() {
    if (!this.#hasLooked) await this.#blocks.look(this.#files);
    this.#hasLooked = true;
    const counts = this.#folder.wanted.map(async (file) => {
      const pieces = file.listed ? await this.#blocks.take(file.listed) : [];
      pieces.forEach((piece) => file.restore(piece));
      return pieces.length;
    });
    const hasAny = (await Promise.all(counts)).some(Boolean);
    // Much of what was wanted rests on guesses that these pieces now make needless.
    if (hasAny) this.#folder.dropWanted();
    return hasAny;
  }

  /** Gets the headers and short indexes of these files, if it can.
   * @param {string[]} paths */
  async fetchHeads(paths) {
    do paths.forEach((path) => this.#folder.read(path));
    while (await this.restore());
    for (const file of this.#folder.wanted) file.wantIndexToo();
    await this.fetch().catch(() => {});
  }

  /** Fetches what is wanted, and keeps it. */
  async fetch() {
    /** @type {Map<Listed, Piece[]>} */
    const arrivals = new Map();
    try {
      await this.#folder.fetchWanted(({ listed }, piece) => {
        if (!listed) return;
        if (!arrivals.has(listed)) arrivals.set(listed, []);
        arrivals.get(listed)?.push(piece);
      });
    } finally {
      if (arrivals.size) this.#blocks.add(arrivals);
    }
  }
}
