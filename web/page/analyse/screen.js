// The analysis board. One visit shows one study: to open another is to follow its link, so Back returns to this one.

/** @import { Analysis, Game, Question, Result, Review, Visit } from "../types.js" */
/** @import { Branch } from "./tree.js" */

import * as api from "../api.js";
import { Table } from "../board/table.js";
import { bind, copyLink, enable, find, reveal, say, toast } from "../dom.js";
import { t } from "../language.js";
import { downloadRecord, link, sharedLink } from "../links.js";
import { showStatus } from "../panel.js";
import { recall, remember } from "../storage.js";
import { Action, Task } from "../task.js";
import { whyDialog } from "../why.js";
import { playerName } from "../words.js";
import { faultOf } from "./endings.js";
import { readOn } from "./mend.js";
import { openStudy, tryReplay } from "./open.js";
import { pasteDialog } from "./paste.js";
import { placeReview, showReview } from "./review.js";
import { showScore } from "./score.js";
import { setupDialog } from "./setup.js";
import { listenForSteps } from "./steps.js";
import { shelf } from "./shelf.js";
import { Study } from "./study.js";
import { gradedMoves, previewRankedMoves, showValues } from "./values.js";

/** Where "Analyse" leads back to in this tab. A tab that has not been here takes the last place of any.
 * @type {string | undefined} */
let lastVisited;

class AnalysisScreen {
  #root;
  #info;
  #study;
  #table;
  #clock;
  #lookUp;
  #reviewing;
  #wantsReview;
  #askWhy;
  #pasting;
  #mending;
  /** The server's last reply, and the position that it shows.
   * @type {{ branch: Branch, game: Game } | undefined} */
  #shown;
  /** Of the current position only.
   * @type {Analysis | undefined} */
  #analysis;
  /** The review that was asked for last, and its answer.
   * @type {{ asked: string, review?: Review } | undefined} */
  #report;
  /** What the rules make of the game, as it was when it ended at `end`.
   * @type {{ end: Branch, result: Result | null } | undefined} */
  #ruled;

  /**
   * @param {Visit} visit
   * @param {Study} study
   */
  constructor(visit, study) {
    const { root, params, info, signal } = visit;
    this.#root = root;
    this.#info = info;
    this.#study = study;
    this.#askWhy = whyDialog(visit);
    this.#wantsReview = params.has("review");
    this.#lookUp = new Task(find(root, ".task.look-up"), signal, () => this.#show());
    this.#reviewing = new Task(find(root, ".task.reviewing"), signal);
    this.#table = new Table(find(root, ".table"), info, { move: (move) => this.#play([move]), sharesArrows: true });
    this.#clock = find(root, ".record [name=clock]", HTMLInputElement);
    this.#clock.checked = params.has("clock") ? params.get("clock") === "true" : info.clock;
    this.#clock.addEventListener("change", () => this.#update());

    this.#pasting = pasteDialog(visit, (pasted) => this.#open(pasted, pasted.tree.end.ply > 0));
    this.#mending = new Task(find(root, ".task.reading-on"), signal);
    const setUp = setupDialog(visit, (question) => this.#openSetUp(question));
    const downloading = new Action(find(root, ".task.downloading"), signal);
    placeReview(root, signal);
    listenForSteps(root, (plies) => this.#change(() => study.step(plies)), signal);
    bind(root, {
      return: () => this.#goTo(study.tree.forkOf(study.current)),
      promote: () => this.#change(() => study.promote()),
      prune: () => {
        if (confirm(t("analysis-confirm-prune"))) this.#change(() => study.prune());
      },
      "read-on": () => this.#mending.once(t("doing-read-on"), (signal) => this.#readOn(signal)),
      edit: () => this.#editText(),
      review: () => {
        this.#forgetReviewWithGaps();
        this.#change(() => (this.#wantsReview = true));
        this.#table.bringIntoView();
      },
      reset: () => this.#open(new Study({ question: { ...study.record.question, position: undefined, moves: [] } })),
      "set-up": () => {
        if (this.#shown) setUp(this.#shown.game);
      },
      paste: this.#pasting.open,
      kept: this.#pasting.openAtKept,
      copy: () => copyLink(sharedLink(info, location.hash).url),
      download: () => downloading.once(t("doing-pgn"), () => this.#download()),
    });
    previewRankedMoves(root, (move) => {
      if (this.#analysis) this.#showTable(move);
    });
    study.watch(() => this.#update(), signal);
    api.whenBack(() => {
      if (!api.hasServer()) this.#change(() => this.#forgetReviewWithGaps());
    }, signal);
    this.#update();
  }

  /** The server's view of the current position, if it has come. */
  get #game() {
    return this.#shown?.branch === this.#study.current ? this.#shown.game : undefined;
  }

  /**
   * @param {Study} study
   * @param {boolean} review
   */
  #link(study, review) {
    // Off is the usual metric, so a link says so only where the server would choose the other.
    const clock = this.#clock.checked || (this.#info.clock ? false : undefined);
    return study.link({ review: review || undefined, clock });
  }

  /** @param {Study} study */
  #open(study, review = false) {
    location.hash = this.#link(study, review);
  }

  /** @param {Question} question */
  #openSetUp(question) {
    const study = new Study({ question });
    study.keep();
    this.#open(study);
  }

  /** Opens the record anew, with the move on the board in the place of its own. This study stays as it is.
   * @param {AbortSignal} signal */
  async #readOn(signal) {
    const { record, current } = this.#study;
    const mended = await readOn(record, current.moves, signal);
    if (!mended) return this.#editText();
    const study = new Study(mended);
    study.keep();
    toast(t("analysis-read-further", { move: current.move, plies: study.tree.end.ply }));
    this.#open(study, this.#wantsReview);
  }

  #editText() {
    const { source, tags } = this.#study.record;
    if (source && tags?.Unread) this.#pasting.edit(source, tags.Unread, faultOf(this.#study.record));
  }

  /** @param {() => unknown} change */
  #change(change) {
    change();
    this.#update();
  }

  /** @param {Branch} branch */
  #goTo(branch) {
    this.#change(() => (this.#study.current = branch));
    this.#table.bringIntoView();
  }

  /** @param {string[]} moves */
  #play(moves) {
    if (this.#game) this.#change(() => this.#study.play(moves, !this.#wantsReview && moves.length === 1));
  }

  #download() {
    const study = this.#study;
    return downloadRecord(study.question(study.tree.end), study.record.tags ?? {}, study.notes);
  }

  /** Keeps the place at once, and then asks the server about it. */
  #update() {
    const study = this.#study;
    const fragment = this.#link(study, this.#wantsReview);
    history.replaceState(history.state, "", fragment);
    lastVisited = fragment.slice(fragment.indexOf("?"));
    // An empty board is not worth coming back to, and would outlast a change of the server's rules.
    remember("analysis", study.tree.end.ply || study.record.question.position ? lastVisited : "");

    const branch = study.current;
    const question = study.question();
    this.#analysis = undefined;
    this.#mending.cancel();
    this.#updateReview();
    this.#lookUp.run(t("doing-look-up"), async (signal) => {
      if (this.#game) this.#table.retract();
      this.#shown = { branch, game: this.#game ?? (await api.replay(question, signal)) };
      this.#show();
      await this.#findResult(signal);
      if (!study.unknownRule) await this.#analyse({ ...question, clock: this.#clock.checked }, signal);
    });
  }

  /**
   * @param {Question} question
   * @param {AbortSignal} signal
   */
  async #analyse(question, signal) {
    // Without a server, the grades take several round trips more than the values, so they come after those.
    const grades = api.hasServer();
    this.#analysis = await api.analyze({ ...question, grades }, signal);
    if (grades || !this.#analysis.moves.some(({ value }) => value === "draw")) return;
    this.#show();
    const graded = await api.analyze(question, signal).catch(api.unlessOffline);
    if (graded && !graded.missing) this.#analysis = graded;
  }

  /** @param {AbortSignal} signal */
  async #findResult(signal) {
    const { tree, current } = this.#study;
    const { end } = tree;
    const goesOn = current === end && !this.#game?.result;
    if (goesOn || this.#ruled?.end === end) return;
    // Moves after a draw are refused, for the result of such a game is not that of its last position.
    const game = await tryReplay({ ...this.#study.question(end), play_on: false }, signal);
    this.#ruled = { end, result: game instanceof api.ApiError ? null : game.result };
  }

  /** Whether the review lacks values or explanations, which a later one may have. */
  get #reviewHasGaps() {
    const review = this.#report?.review;
    return Boolean(review?.missing || review?.plies.some(({ mistake, why }) => mistake && !why));
  }

  #forgetReviewWithGaps() {
    if (this.#report && this.#reviewHasGaps) this.#report = { ...this.#report, asked: "" };
  }

  #updateReview() {
    const { tree } = this.#study;
    const question = { ...this.#study.question(tree.end), clock: this.#clock.checked };
    const asked = JSON.stringify(question);
    this.#wantsReview &&= tree.end.ply > 0 && !this.#study.unknownRule;
    if (!this.#wantsReview || this.#report?.asked === asked) return;
    this.#report = { asked };
    /** @param {AbortSignal} signal */
    const work = async (signal) => {
      this.#report = { asked, review: await api.review(question, signal) };
      this.#show();
    };
    this.#reviewing.run(t("doing-review"), work, 0);
  }

  /** @param {string} [hint] */
  #showTable(hint) {
    if (!this.#shown) return;
    const { White, Black } = this.#study.record.tags ?? {};
    const names = { white: playerName(White), black: playerName(Black) };
    const values = this.#analysis && gradedMoves(this.#analysis);
    const guides = this.#analysis?.value === "unknown";
    const active = Boolean(this.#game);
    this.#table.show({ game: this.#shown.game, active, names, values, guides, hint });
  }

  #show() {
    const root = this.#root;
    const study = this.#study;
    const review = this.#report?.review;
    const { tree, current } = study;
    const hasFailed = this.#lookUp.state === "failed";
    root.classList.toggle("waiting", !this.#analysis && !hasFailed && !study.unknownRule);
    root.classList.toggle("behind", !this.#game);
    root.classList.toggle("reviewed", this.#wantsReview);
    if (hasFailed || study.unknownRule) {
      if (hasFailed) showStatus(root, t("analysis-failed"), t("analysis-moves-kept"));
      else showStatus(root, t("analysis-no-values"), t("analysis-unknown-rule", { rule: study.unknownRule }));
      reveal(root, { ".ranking": false, ".missing": false });
      if (study.unknownRule) reveal(root, { ".best-line": false });
      say(find(root, ".certainty"), "");
    }
    const canGoBack = current.ply > 0;
    const canGoOn = current !== tree.tipOf(current);
    enable(root, { first: canGoBack, back: canGoBack, forward: canGoOn, last: canGoOn });
    const mayReview = tree.end.ply > 0 && !study.unknownRule && (!this.#wantsReview || this.#reviewHasGaps);
    enable(root, { review: mayReview, "set-up": Boolean(this.#shown) });
    enable(root, { kept: shelf().length > 0 });
    reveal(root, { ".side-line": study.isInSideLine, "[data-do=read-on]": study.mayReadOn, ".report": review });
    if (!this.#shown) return;

    const { game } = this.#shown;
    this.#showTable();
    /** @type {(branch: Branch, move: string) => void} */
    const askWhy = (branch, move) => this.#askWhy(study.question(branch), move);
    if (this.#analysis)
      showValues(
        root,
        game,
        this.#analysis,
        (moves) => this.#playRanked(moves),
        (move) => askWhy(current, move),
      );
    const result = this.#ruled?.end === tree.end ? this.#ruled.result : null;
    showScore(root, { study, start: game.start, rules: game.rules, review, result }, (branch) => this.#goTo(branch));
    if (review) {
      const shown = { start: game.start, levels: this.#info.levels, review, current: tree.forkOf(current).ply };
      /** @type {(ply: number) => Branch} */
      const after = (ply) => tree.follow(tree.end.moves.slice(0, ply));
      showReview(
        find(root, ".report"),
        shown,
        (ply) => this.#goTo(after(ply)),
        (ply) => askWhy(after(ply), tree.end.moves[ply]),
      );
    }
    find(root, ".play-on", HTMLAnchorElement).href = link("play", { ...game.rules, position: game.position });
  }

  /** The lists stay in sight until the next analysis comes, but their moves are then of another position.
   * @param {string[]} moves */
  #playRanked(moves) {
    if (!this.#analysis) return;
    this.#play(moves);
    this.#table.bringIntoView();
  }
}

/** @param {Visit} visit */
export function analyse(visit) {
  const { root, signal } = visit;
  const params = visit.params.size ? visit.params : new URLSearchParams(lastVisited ?? recall("analysis", ""));
  return new Task(find(root, ".task.opening"), signal).run(t("doing-open-game"), async (signal) => {
    const study = await openStudy(params, signal);
    signal.throwIfAborted();
    new AnalysisScreen({ ...visit, params }, study);
  });
}
