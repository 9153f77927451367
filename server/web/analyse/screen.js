// The analysis board.

/** @import { Analysis, Game, GameRecord, Question, Review, Visit } from "../types.js" */

import * as api from "../api.js";
import { Table } from "../board/table.js";
import { bind, button, copyLink, enable, find, refill, reveal, say, toast } from "../dom.js";
import { downloadRecord, link, sharedLink } from "../links.js";
import { showMoves, showStatus } from "../panel.js";
import { moveNumber, rulesName, sentence } from "../words.js";
import { pasteDialog, recordTitle } from "./paste.js";
import { mistakeSign, showReview } from "./review.js";
import { setupDialog } from "./setup.js";
import { Study } from "./study.js";
import { showValues } from "./values.js";

/** Where the tab "Analyse" leads back to, for as long as the page is open. */
let lastVisited = "";

class AnalysisScreen {
  #root;
  #table;
  #positions;
  #reviews;
  #clock;
  #study;
  #wantsReview;
  /** @type {Game | undefined} */
  #game;
  /** @type {Analysis | undefined} */
  #analysis;
  /** @type {Review | undefined} */
  #review;
  /** @type {GameRecord | undefined} */
  #record;
  /** Whether the board still shows the position before the last step. */
  #behind = false;

  /** @param {Visit} visit */
  constructor(visit) {
    const { root, info, signal } = visit;
    const params = visit.params.size ? visit.params : new URLSearchParams(lastVisited);
    this.#root = root;
    this.#study = Study.from(params);
    this.#wantsReview = params.has("review");
    this.#positions = new api.Latest(signal);
    this.#reviews = new api.Latest(signal);
    this.#table = new Table(find(root, ".table"), info, { move: (move) => this.#play([move]) });
    this.#clock = find(root, "[name=clock]", HTMLInputElement);
    this.#clock.checked = params.has("clock") ? params.get("clock") === "true" : info.clock;
    this.#clock.addEventListener("change", () => this.refresh());

    const setUp = setupDialog(visit, (question) => this.#open(question));
    const steps = {
      first: () => this.#step(-Infinity),
      back: () => this.#step(-1),
      forward: () => this.#step(1),
      last: () => this.#step(Infinity),
    };
    bind(root, {
      ...steps,
      return: () => this.#goToMain(this.#study.fork),
      promote: () => this.#promote(),
      reset: () => this.#open({ ...this.#game?.rules }),
      "set-up": () => this.#game && setUp(this.#game),
      paste: pasteDialog(visit, (record) =>
        this.#open({ ...record.rules, position: record.start, moves: record.moves }, record),
      ),
      review: () => this.#startReview(),
      copy: () => copyLink(sharedLink(info, location.hash).url),
      download: () =>
        downloadRecord(this.#study.question(this.#study.main), this.#record?.tags ?? {}, this.#record?.comments),
    });
    const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.forward, End: steps.last };
    listenForSteps(keys, signal);
    this.#previewRankedMoves();
  }

  refresh() {
    this.#review = undefined;
    this.#reviews.next();
    if (this.#wantsReview) this.#startReview();
    this.#update();
  }

  /**
   * @param {Question} question
   * @param {GameRecord} [record]
   */
  #open(question, record) {
    this.#study = new Study(question);
    this.#record = record;
    this.#wantsReview = Boolean(record?.moves.length);
    // A new entry, so that the browser's Back button brings back what was open.
    history.pushState(null, "", location.hash);
    this.refresh();
  }

  /** @param {number} plies */
  #step(plies) {
    this.#study.goTo(this.#study.ply + plies);
    this.#update();
  }

  /** @param {number} ply */
  #goToMain(ply) {
    this.#study.goToMain(ply);
    this.#update();
  }

  #promote() {
    this.#study.promote();
    this.#record = undefined;
    this.refresh();
  }

  /** @param {string[]} moves */
  #play(moves) {
    if (this.#behind) return;
    for (const move of moves) this.#study.play(move, !this.#wantsReview && moves.length === 1);
    this.#update();
  }

  async #startReview() {
    this.#wantsReview = this.#study.main.length > 0;
    if (!this.#wantsReview) return;
    this.#show();
    const question = { ...this.#study.question(this.#study.main), clock: this.#clock.checked };
    try {
      this.#review = await api.review(question, this.#reviews.next());
    } catch (error) {
      toast(api.explain(error));
      this.#wantsReview = false;
    }
    this.#show();
  }

  async #update() {
    const [signal, question] = [this.#positions.next(), this.#study.question()];
    this.#behind = true;
    this.#analysis = undefined;
    this.#root.classList.add("waiting");
    try {
      const game = await api.replay(question, signal);
      this.#game = game;
      this.#behind = false;
      Object.assign(this.#study.origin, game.rules);
      this.#show();
      this.#analysis = await api.analyze({ ...question, clock: this.#clock.checked }, signal);
      this.#show();
    } catch (error) {
      showStatus(this.#root, "No analysis", api.explain(error));
      this.#root.classList.remove("waiting");
      reveal(this.#root, { ".best-line": false, ".ranking": false });
      say(find(this.#root, ".certainty"), "");
    }
  }

  /** Draws the move under the pointer or the focus on the board. */
  #previewRankedMoves() {
    for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
      find(this.#root, ".ranked").addEventListener(type, ({ target }) => {
        const row = target instanceof Element && type !== "focusout" ? target.closest("button") : null;
        if (!this.#behind && this.#analysis) this.#showTable(row?.dataset.move);
      });
    }
  }

  /** @param {string} [hint] */
  #showTable(hint) {
    if (!this.#game) return;
    const names = { white: this.#record?.tags.White, black: this.#record?.tags.Black };
    const [values, guides] = [this.#analysis?.by_rules.moves, this.#analysis?.value === "unknown"];
    this.#table.show({ game: this.#game, active: true, names, values, guides, hint });
  }

  #show() {
    const [root, game, study, review, record] = [this.#root, this.#game, this.#study, this.#review, this.#record];
    if (!game || this.#behind) return;
    const { main, side, fork, ply, line } = study;
    const fragment = study.link({ review: this.#wantsReview || undefined, clock: this.#clock.checked || undefined });
    history.replaceState(null, "", fragment);
    lastVisited = fragment.slice(fragment.indexOf("?"));

    this.#showTable();
    showValues(root, game, this.#analysis, (moves) => this.#play(moves));
    const [onMain, go] = [!side.length || ply <= fork, this.#goToMain.bind(this)];
    const current = onMain ? ply : fork;
    showMoves(
      find(root, ".moves"),
      { start: game.start, moves: main },
      { current, signs: review?.plies.map(mistakeSign), go },
    );
    if (review) showReview(find(root, ".report"), { start: game.start, review, current }, go);
    const sideMoves = side.map((move, index) => {
      const text = index ? move : `${moveNumber(game.start, fork).text} ${move}`;
      const isCurrent = fork + index + 1 === ply;
      return button({ "aria-current": isCurrent || undefined }, () => this.#step(fork + index + 1 - ply), text);
    });
    refill(find(root, ".side-line .line"), sideMoves);

    const comment = (onMain && record?.comments[ply]) || "";
    say(find(root, ".comment"), comment);
    const fault = record?.error ? [`the record is read only up to ${record.error}`] : [];
    say(find(root, ".warnings"), [...fault, ...(record?.warnings ?? [])].map(sentence).join("\n"));
    say(find(root, ".rules"), record ? recordTitle(record) : rulesName(game.rules));
    reveal(root, { ".side-line": side.length, ".report": review, ".reviewing": this.#wantsReview && !review });
    const [canGoBack, canGoOn] = [ply > 0, ply < line.length];
    enable(root, { first: canGoBack, back: canGoBack, forward: canGoOn, last: canGoOn });
    enable(root, { review: main.length > 0 && !this.#wantsReview });
    find(root, ".play-on", HTMLAnchorElement).href = link("play", { ...game.rules, position: game.position });
  }
}

/**
 * @param {Record<string, (() => void) | undefined>} keys
 * @param {AbortSignal} signal
 */
function listenForSteps(keys, signal) {
  /** @param {KeyboardEvent} event */
  const step = (event) => {
    const { key, target, altKey, metaKey } = event;
    const isTaken = event.defaultPrevented || (target instanceof Element && target.closest("dialog"));
    if (!keys[key] || altKey || metaKey || isTaken) return;
    event.preventDefault();
    keys[key]();
  };
  addEventListener("keydown", step, { signal });
}

/** @param {Visit} visit */
export function analyse(visit) {
  new AnalysisScreen(visit).refresh();
}
