// A game against the computer, or between two players at one screen.

/** @import { Advice, Colour, Game, Question, Visit } from "./types.js" */

import * as api from "./api.js";
import { Table } from "./board/table.js";
import { bind, enable, field, find, onSubmit, reveal, say, toast } from "./dom.js";
import { downloadRecord, link, questionIn, questionOf } from "./links.js";
import { guideSwitch, remarks, RulesFields, showMessage, showMoves, showStatus } from "./panel.js";
import { isUsual, withCustom } from "./rules.js";
import { recall, remember } from "./storage.js";
import { capital, moveNumber, other, resultText, rulesName, sentence } from "./words.js";

/** The computer's man waits until the player's has come to rest. */
const PAUSE_MS = 450;

/** @typedef {{ question: Question, level: string, side: Colour | "both" }} Match */

class PlayScreen {
  #root;
  #table;
  #guides;
  #turns;
  #hints;
  /** @type {Match} */
  match;
  /** @type {Game | undefined} */
  game;
  /** @type {Advice | undefined} */
  #hint;
  #failure = "";

  /** @param {Visit} visit */
  constructor({ root, info, signal }) {
    this.#root = root;
    this.#turns = new api.Latest(signal);
    this.#hints = new api.Latest(signal);
    this.match = recall("match", { question: info.rules, level: "easy", side: "white" });
    this.match.question = withCustom(this.match.question);
    this.#table = new Table(find(root, ".table"), info, {
      move: (move) => this.#goTo([...(this.game?.moves ?? []), move]),
      picked: () => this.#show(),
    });
    this.#guides = guideSwitch(root, () => this.#show());
    bind(root, {
      hint: () => this.#askForHint(),
      undo: () => this.#goTo(this.game?.moves.slice(0, this.#lastOwnMove()) ?? []),
      retry: () => this.start(this.match),
      download: () => this.game && downloadRecord(questionOf(this.game), this.#tags()),
    });
  }

  /**
   * @param {Match} match
   * @returns {Promise<void>}
   */
  async start(match) {
    const signal = this.#turns.next();
    this.#hints.next();
    this.match = match;
    this.#hint = undefined;
    this.#failure = "";
    remember("match", match);
    try {
      const game = await api.replay(match.question, signal);
      this.game = game;
      this.#show();
      if (game.result || this.#isUsers(game.turn)) return;
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const [{ move, missing }] = await Promise.all([
        api.computerMove({ ...match.question, level: match.level }, signal),
        pause,
      ]);
      signal.throwIfAborted();
      showMessage(find(this.#root, ".missing"), missing && `Hard stands in for Master, since ${missing}`);
      this.#goTo([...game.moves, move]);
    } catch (error) {
      this.#failure = api.explain(error);
      this.#show();
    }
  }

  focus() {
    this.#table.focus();
  }

  /** @param {string[]} moves */
  #goTo(moves) {
    return this.start({ ...this.match, question: { ...this.match.question, moves } });
  }

  /** @param {Colour} colour */
  #isUsers(colour) {
    return this.match.side === "both" || this.match.side === colour;
  }

  #lastOwnMove() {
    const { start = "", moves = [] } = this.game ?? {};
    return moves.findLastIndex((_, index) => this.#isUsers(moveNumber(start, index).colour));
  }

  async #askForHint() {
    this.#hint = await api.hint(this.match.question, this.#hints.next());
    this.#show();
  }

  /** @returns {Partial<Record<Colour, string>>} */
  #names() {
    const { side, level } = this.match;
    return side === "both" ? {} : { [side]: "You", [other(side)]: `Computer (${level})` };
  }

  #tags() {
    const { white = "White", black = "Black" } = this.#names();
    return { White: white, Black: black };
  }

  /** @type {(game: Game) => [string, string]} */
  #status = (game) => {
    const { side } = this.match;
    if (game.result) return [resultText(game.result, side === "both" ? undefined : side), sentence(game.result.reason)];
    if (!this.#isUsers(game.turn)) return ["The computer is thinking", `It plays ${capital(game.turn)}.`];
    const headline = side === "both" ? `${capital(game.turn)} to move` : "Your move";
    if (!this.#hint) return [headline, this.#table.instruction() + remarks(game)];
    const { move, exact, certain, score } = this.#hint;
    const source = certain ? "Exact" : exact ? "From the tables" : "Not exact, as the tables do not cover this";
    return [headline, `Try ${move}. ${source}: ${score}.`];
  };

  #show() {
    const [root, game, { side }] = [this.#root, this.game, this.match];
    reveal(root, { "[data-do=retry]": this.#failure, ".review": game?.result });
    if (this.#failure) showStatus(root, "The game is paused", this.#failure);
    if (!game) return;
    const active = !game.result && this.#isUsers(game.turn) && !this.#failure;
    const near = side === "both" ? "white" : side;
    const [guides, hint] = [this.#guides.checked, this.#hint?.move];
    this.#table.show({ game, active, names: this.#names(), near, guides, hint });
    if (!this.#failure) showStatus(root, ...this.#status(game));
    root.classList.toggle("over", Boolean(game.result));
    say(find(root, ".rules"), rulesName(game.rules));
    showMoves(find(root, ".moves"), game);
    enable(root, { hint: active, undo: this.#lastOwnMove() >= 0, download: game.moves.length > 0 });
    find(root, ".review", HTMLAnchorElement).href = link("analyse", { ...questionOf(game), review: true });
    find(root, ".to-analysis", HTMLAnchorElement).href = link("analyse", questionOf(game));
  }
}

/** @param {Visit} visit */
export async function play(visit) {
  const { root, params, info, signal } = visit;
  const screen = new PlayScreen(visit);
  const dialog = find(root, "dialog", HTMLDialogElement);
  const form = find(dialog, "form", HTMLFormElement);
  const fields = new RulesFields(form, info);
  /** The game to play on from, if not the start.
   * @type {Game | undefined} */
  let origin;

  /** @param {Game} [from] */
  const ask = (from) => {
    origin = from;
    // The form has no fields for variants, so where one is involved it starts from the server's rules.
    const last = screen.game && isUsual(screen.game.rules) && isUsual(info.rules) ? screen.game : undefined;
    fields.rules = (from ?? last ?? info).rules;
    field(form, "level").value = screen.match.level;
    field(form, "side").value = from?.turn ?? screen.match.side;
    say(find(form, "h2"), from ? "Play on from this position" : "New game");
    reveal(form, { ".rules-fields": !from });
    dialog.showModal();
    // A browser would focus the first choice, and not the chosen one.
    find(form, `[name=${from ? "side" : "men"}]:checked`).focus();
  };
  bind(root, { new: () => ask(), close: () => dialog.close() });
  onSubmit(form, async () => {
    const side = /** @type {Match["side"]} */ (field(form, "side").value);
    const question = { ...fields.rules, position: origin?.position };
    dialog.close();
    showMessage(find(root, ".missing"), null);
    await screen.start({ question, side, level: field(form, "level").value });
    screen.focus();
  });

  screen.start(screen.match);
  if (!params.has("position")) return;
  // The saved game is given up only when the new one is started, and a reload must not ask again.
  history.replaceState(null, "", link("play"));
  const from = await api.replay(questionIn(params), signal);
  if (from.result) toast(`That game is over: ${from.result.reason}.`);
  else ask(from);
}
