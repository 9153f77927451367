// Holds an instance of the module, and answers one question at a time. It fetches ranges itself, and leaves whole files
// and every failure to the page.

/** @import { FromWorker, Given, Order, Report, Setup, ToWorker } from "./lane.js" */

import { Instance } from "../instance.js";
import { speak, t } from "../language.js";
import { NoRangesError } from "../remote-file.js";
import { failureOf, unreachable } from "./failure.js";
import { Ranges } from "./ranges.js";
import { Wholes } from "./wholes.js";

/** The page is told of progress in steps of this size. */
const NEWS_BYTES = 50_000;

/** @type {(message: FromWorker) => void} */
const tell = (message) => postMessage(message);

class Engine {
  #instance;
  #ranges;
  #wholes = new Wholes();
  /** The paths that the question at hand may read, by the way in which it does. */
  #open = { whole: new Set(), ranged: new Set() };
  /** The same as text. If they change, the module must close its files. */
  #openText = "";
  #untoldBytes = 0;
  /** The headers that are being fetched ahead of need. */
  #ahead = Promise.resolve();
  /** Ends the wait for ranges. */
  cancel = () => {};

  /** @param {Setup} setup */
  constructor({ module, files, catalogue }) {
    speak(catalogue);
    this.#ranges = new Ranges(files, (bytes) => this.#heard(bytes));
    this.#instance = new Instance(module, t, (path) => {
      if (this.#open.whole.has(path)) return this.#wholes.read(path);
      return this.#open.ranged.has(path) ? this.#ranges.read(path) : undefined;
    });
  }

  /** @param {number} bytes */
  #heard(bytes) {
    this.#untoldBytes += bytes;
    if (this.#untoldBytes >= NEWS_BYTES) this.#tellProgress();
  }

  #tellProgress() {
    tell({ heard: this.#untoldBytes });
    this.#untoldBytes = 0;
  }

  /**
   * @param {Order} order
   * @param {Given} given
   * @returns {Promise<Report>}
   */
  async answer(order, given) {
    const { promise: cancelled, resolve } = Promise.withResolvers();
    this.cancel = () => resolve(true);
    // The question most likely wants those headers, and would ask for them a second time.
    await this.#ahead;
    await this.#begin(order, given);
    const outcome = await this.#askInPasses(order, cancelled).catch((error) =>
      error instanceof NoRangesError ? { lacksRanges: true } : { failure: failureOf(error) },
    );
    this.#wholes.release();
    if (order.route === "move" && "reply" in outcome && outcome.reply?.answer?.exact)
      this.#ahead = this.#fetchAhead(order);
    const { wanted, lost } = this.#wholes;
    return {
      ...outcome,
      wanted: [...wanted],
      lost: [...lost],
      bytes: this.#instance.bytes,
      trouble: this.#ranges.trouble,
    };
  }

  /** Fetches the headers that Master's next moves will need, unless the browser is set to save data.
   * @param {Order} order of his last move */
  async #fetchAhead({ fields, isDown }) {
    if (isDown || /** @type {{ connection?: { saveData: boolean } }} */ (navigator).connection?.saveData) return;
    const { answer } = await this.#instance.ask("ahead", fields);
    /** @type {string[]} */
    const paths = answer?.tables ?? [];
    await this.#ranges.fetchHeads(paths.filter((path) => this.#open.ranged.has(path)));
  }

  /**
   * @param {Order} order
   * @param {Given} given
   */
  async #begin({ whole, ranged, damaged }, given) {
    const openText = JSON.stringify([whole, ranged]);
    const isReplaced = this.#wholes.begin(given);
    if (isReplaced || damaged || openText !== this.#openText) this.#instance.reset();
    if (damaged) await this.#ranges.drop(damaged);
    this.#ranges.begin();
    this.#open = { whole: new Set(whole), ranged: new Set(ranged) };
    this.#openText = openText;
  }

  /**
   * @param {Order} order
   * @param {Promise<unknown>} cancelled
   * @returns {Promise<Pick<Report, "reply" | "failure">>}
   */
  async #askInPasses({ route, fields, record, isDown }, cancelled) {
    const bytes = record && new Uint8Array(await record.arrayBuffer());
    const ranges = this.#ranges;
    for (;;) {
      const reply = await this.#instance.pass([route, fields, bytes], () => ranges.wanted.length > 0);
      // While a whole file is missing, the module asks for others in its place. Those are not worth fetching.
      if (reply || this.#wholes.wanted.size) return { reply };
      if (await ranges.restore()) continue;
      if (isDown) return { failure: unreachable(ranges.wanted) };
      this.#tellProgress();
      if (await Promise.race([ranges.fetch(), cancelled])) return {};
    }
  }
}

/** @type {Engine | undefined} */
let engine;

/** @param {MessageEvent<ToWorker>} event */
onmessage = ({ data }) => {
  if ("setup" in data) engine = new Engine(data.setup);
  else if ("order" in data) engine?.answer(data.order, data.given).then((report) => tell({ report }), reportError);
  else engine?.cancel();
};
tell({ isLoaded: true });
