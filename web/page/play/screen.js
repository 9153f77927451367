// A game against the computer, or between two players at one screen.
//
// The store holds the game. The board shows the server's view of it, which lags behind a change until the reply
// comes, and takes no move meanwhile.

/** @import { Advice, Game, Match, Question, Visit } from "../types.js" */

import * as api from "../api.js";
import { Table } from "../board/table.js";
import { bind, enable, find, reveal, say, toast } from "../dom.js";
import { t } from "../language.js";
import { analysisLink, downloadRecord, link, questionIn, tagsOf } from "../links.js";
import { guideSwitch, showMessage, showMoves, showStatus, withRemarks } from "../panel.js";
import { isSameGame } from "../rules.js";
import { GameStore } from "../store.js";
import { Action, Task, sleep } from "../task.js";
import { idFor, keepPlayed } from "../train/played.js";
import { endingText, playerName, resultText, rulesName, sentence } from "../words.js";
import {
  afterRedo,
  afterUndo,
  hasUsersMove,
  isUsers,
  movesOf,
  playersOf,
  questionAfter,
  wantsMaster,
  withMoves,
} from "./match.js";
import { newGameDialog } from "./new-game.js";
import { flagged, Timer, UNTIMED_PLIES, withIncrement, withLossOnTime } from "./timer.js";
import { setAside, strikeOff, unfinishedList } from "./unfinished.js";

/** The computer's man waits until the player's has come to rest. */
const PAUSE_MS = 450;
/** The tab that made a move asks for the answer. The others wait this long, in case it has been closed. */
const OTHER_TAB_MS = 4000;
/** The status says that the computer thinks, so only a longer wait is news. */
const THOUGHT_MS = 6000;

/** @type {(advice: Advice) => string} */
function hintText({ move, exact, certain, score }) {
  const source = certain ? "certain" : exact ? "tables" : "search";
  return t("play-hint", { move, source, score });
}

class PlayScreen {
  #root;
  #table;
  #guides;
  #turn;
  #hinting;
  #checking;
  #newGame;
  #listUnfinished;
  #timer = new Timer(() => this.#endOnTime());
  #signal;
  /** @type {GameStore<Match>} */
  #store;
  /** The server's last reply, and what it answers.
   * @type {{ question: Question, game: Game } | undefined} */
  #shown;
  /** Why Master cannot play this game from its start, null if he can, and nothing until that is known.
   * @type {string | null | undefined} */
  #missing;
  /** Why Hard made the computer's last move in Master's place, null if he did not, and nothing before its first.
   * @type {string | null | undefined} */
  #stoodIn;
  /** @type {Advice | undefined} */
  #hint;

  /** @param {Visit} visit */
  constructor(visit) {
    const { root, info, signal } = visit;
    this.#root = root;
    this.#signal = signal;
    this.#store = new GameStore("match", /** @type {Match} */ ({ question: info.rules, level: "easy", side: "white" }));
    this.#store.watch(() => this.#followOtherTab(), signal);
    document.addEventListener("visibilitychange", () => this.#keepTime(), { signal });
    addEventListener("pagehide", () => this.#pause(), { signal });
    signal.addEventListener("abort", () => this.#pause());
    this.#turn = new Task(find(root, ".task.turn"), signal, () => this.#show());
    this.#hinting = new Task(find(root, ".task.hinting"), signal);
    this.#checking = new Task(find(root, ".task.checking"), signal);
    this.#table = new Table(find(root, ".table"), info, {
      move: (move) => this.#play(move),
      picked: () => this.#show(),
    });
    this.#guides = guideSwitch(root, () => this.#show());
    this.#newGame = newGameDialog(visit, (match, game) => this.#switchTo(match, game));
    this.#listUnfinished = unfinishedList(root, (match) => this.#switchTo(match));

    const downloading = new Action(find(root, ".task.downloading"), signal);
    bind(root, {
      hint: () => this.#askForHint(),
      undo: () => this.#goTo(afterUndo(this.#match)),
      redo: () => this.#goTo(afterRedo(this.#match)),
      new: () => this.#newGame(this.#match, this.#isInProgress, this.#shown?.game.rules ?? info.rules),
      download: () => downloading.once(t("doing-pgn"), (signal) => this.#download(signal)),
    });
    api.whenBack(() => {
      if (this.#missing || this.#stoodIn) this.#lookForTables();
    }, signal);
    this.#advance();
  }

  /** @param {Game} game */
  offerToPlayOn(game) {
    if (game.result) toast(t("play-is-over", { ending: endingText(game.result, game.rules) }));
    else this.#newGame(this.#match, this.#isInProgress, game.rules, game);
  }

  get #match() {
    return this.#store.game;
  }

  /** The stored moves that the board does not show yet, or nothing if it shows no beginning of the stored game. */
  get #unsent() {
    if (!this.#shown || !isSameGame(this.#shown.question, questionAfter(this.#match))) return undefined;
    const stored = movesOf(this.#match);
    const shown = this.#shown.game.moves;
    return shown.every((move, index) => move === stored[index]) ? stored.slice(shown.length) : undefined;
  }

  /** The server's view of the stored game, if it has come. */
  get #game() {
    return this.#unsent?.length === 0 ? this.#shown?.game : undefined;
  }

  /** A game that the server has not yet shown counts as not over. */
  get #isInProgress() {
    return hasUsersMove(this.#match) && !this.#game?.result;
  }

  /**
   * Puts another game on the board, and keeps the one in progress.
   * @param {Match} match
   * @param {Game} [game] the server's view of it
   */
  #switchTo(match, game) {
    this.#pause();
    this.#store.refresh();
    const isSafe = !this.#isInProgress || setAside(this.#match);
    if (!isSafe && !confirm(t("play-leave"))) {
      strikeOff(this.#match);
      return this.#advance();
    }
    this.#store.save(match);
    strikeOff(match);
    this.#shown = game && { question: match.question, game };
    this.#missing = undefined;
    this.#stoodIn = undefined;
    this.#advance();
    this.#table.focus();
    this.#table.bringIntoView();
  }

  /**
   * Saves a change of the match with its time, unless another tab has changed it or the time has run out.
   * @param {(match: Match) => Match} change
   */
  #change(change) {
    const time = this.#timer.stop();
    if (this.#store.refresh()) {
      toast(t("play-other-tab"));
      return this.#advance(OTHER_TAB_MS);
    }
    this.#match.id ??= idFor(this.#game, this.#match.side);
    const match = time ? { ...this.#match, time } : this.#match;
    this.#store.save(flagged(match) ? match : change(match));
    this.#advance();
  }

  /**
   * @param {string} move
   * @param {boolean} [standIn] whether Hard has chosen it in Master's place
   */
  #play(move, standIn) {
    const mover = this.#timer.time?.running;
    this.#change((match) => {
      const played = withMoves(match, [...movesOf(match), move], standIn);
      return mover && match.time ? { ...played, time: withIncrement(match.time, mover) } : played;
    });
  }

  /** Undo and Redo give no time back.
   * @param {string[] | undefined} moves */
  #goTo(moves) {
    if (moves) this.#change((match) => withMoves(match, moves));
  }

  #endOnTime() {
    this.#change((match) => match);
  }

  #followOtherTab() {
    this.#timer.stop();
    this.#advance(OTHER_TAB_MS);
  }

  /** Stops the time, and saves what is left of it. */
  #pause() {
    const time = this.#timer.stop();
    if (time && !this.#store.refresh()) this.#store.save({ ...this.#match, time });
  }

  /** Has the mover's time run, but only while he can see the game and move in it. */
  #keepTime() {
    const game = this.#game;
    const { time } = this.#match;
    const isInSight = !document.hidden && !this.#signal.aborted && this.#turn.state !== "failed";
    if (!time || !game || game.result || game.moves.length < UNTIMED_PLIES || !isInSight) this.#pause();
    else if (!this.#timer.time) this.#timer.start(time, game.turn);
    this.#table.showTime(this.#timer.time ?? this.#match.time);
  }

  /** Brings the board up to the store, and has the computer move if it is its turn. */
  #advance(wait = 0) {
    this.#hinting.cancel();
    this.#hint = undefined;
    this.#listUnfinished();
    const question = questionAfter(this.#match);
    if (!this.#shown || !isSameGame(this.#shown.question, question)) this.#missing = undefined;
    this.#turn.run(this.#unsent?.length ? t("doing-send-move") : t("doing-load-game"), async (signal) => {
      if (this.#game) this.#table.retract();
      const game = withLossOnTime(this.#game ?? (await api.replay(question, signal)), this.#match);
      this.#shown = { question, game };
      if (this.#missing === undefined) this.#lookForTables();
      if (!game.result && !isUsers(this.#match, game.turn)) this.#think(wait);
    });
  }

  /** @param {number} wait */
  #think(wait) {
    const match = this.#match;
    /** @param {AbortSignal} signal */
    const work = async (signal) => {
      await sleep(wait);
      const request = { ...questionAfter(match), level: match.level };
      const [{ move, missing }] = await Promise.all([api.computerMove(request, signal), sleep(PAUSE_MS)]);
      signal.throwIfAborted();
      this.#stoodIn = missing;

      this.#play(move, Boolean(missing));
    };
    this.#turn.run(t("doing-computer"), work, wait + THOUGHT_MS);
  }

  #lookForTables() {
    const match = this.#match;
    if (!wantsMaster(match)) return this.#checking.cancel();
    /** @param {AbortSignal} signal */
    const work = async (signal) => {
      const { missing, by_rules: ruling } = await api.analyze({ ...questionAfter(match, []), grades: false }, signal);
      // Master plays on where only the clock is in doubt.
      this.#missing = ruling.moves.some(({ value, unproved }) => value === "unknown" && !unproved) ? missing : null;
      if (this.#stoodIn) await this.#askAboutPresent(signal);
      this.#show();
    };
    this.#checking.run(t("doing-tables"), work, THOUGHT_MS);
  }

  /** Finds out whether the tables that Master lacked for his last move have come.
   * @param {AbortSignal} signal */
  async #askAboutPresent(signal) {
    if (this.#game?.result) return;
    this.#stoodIn = (await api.hint(questionAfter(this.#match), signal)).missing;
  }

  #askForHint() {
    this.#hinting.once(t("doing-hint"), async (signal) => {
      this.#hint = await api.hint(questionAfter(this.#match), signal);
      this.#show();
    });
  }

  get #players() {
    return playersOf(this.#match, this.#missing === undefined ? undefined : !this.#missing);
  }

  /** @param {AbortSignal} signal */
  async #download(signal) {
    const question = questionAfter(this.#match);
    await downloadRecord(question, tagsOf(this.#game ?? (await api.replay(question, signal)), this.#players));
  }

  /** @type {(game: Game) => [string, string]} */
  #status = (game) => {
    const { side } = this.#match;
    if (game.result)
      return [
        resultText(game.result, side === "both" ? undefined : side),
        sentence(endingText(game.result, game.rules)),
      ];
    if (!isUsers(this.#match, game.turn)) return [t("play-thinking"), t("play-computers-side", { side: game.turn })];
    const headline = side === "both" ? t("to-move", { side: game.turn }) : t("your-move");
    return [headline, withRemarks(this.#table.instruction(), game, this.#hint && hintText(this.#hint))];
  };

  #show() {
    const root = this.#root;
    const match = this.#match;
    const current = this.#game;
    const game = this.#shown?.game;
    const active = Boolean(current && !current.result && isUsers(match, current.turn));
    // Undo and Redo are for a game that the user can see, with or without its unsent move.
    const isSeen = Boolean(this.#unsent);
    const mayGoBack = isSeen && !flagged(match);
    enable(root, {
      hint: active,
      undo: mayGoBack && Boolean(afterUndo(match)),
      redo: mayGoBack && Boolean(afterRedo(match)),
      download: movesOf(match).length > 0,
    });
    root.classList.toggle("behind", !isSeen);
    if (game) this.#showGame(game, active);
    this.#keepTime();
    if (this.#turn.state === "failed") {
      const unsent = game && isUsers(match, game.turn) && this.#unsent?.[0];
      showStatus(root, t("play-paused"), unsent ? t("play-unsent", { move: unsent }) : t("play-nothing-lost"));
    } else if (current) {
      showStatus(root, ...this.#status(current));
    }
  }

  /**
   * @param {Game} game
   * @param {boolean} active
   */
  #showGame(game, active) {
    const root = this.#root;
    const { side } = this.#match;
    const names = this.#players;
    const near = side === "both" ? "white" : side;
    const shownNames = { white: playerName(names.white), black: playerName(names.black) };
    this.#table.show({ game, active, names: shownNames, near, guides: this.#guides.checked, hint: this.#hint?.move });
    // A board that lags may show another match, whose side and players were not these.
    if (game === this.#game) keepPlayed(game, tagsOf(game, names), side, this.#match.id);
    root.classList.toggle("over", Boolean(game.result));
    reveal(root, { ".review": game.result });
    say(find(root, ".rules"), rulesName(game.rules));
    // Master may have the tables of an ending, and lack those of its start.
    const reason = this.#stoodIn === undefined ? this.#missing : this.#stoodIn;
    const missing = wantsMaster(this.#match) && reason;
    showMessage(find(root, ".missing"), missing ? t("play-hard-plays", { cause: missing }) : null);
    showMoves(find(root, ".moves"), game);
    for (const anchor of [".review", ".to-analysis"]) {
      find(root, anchor, HTMLAnchorElement).href = analysisLink(game, tagsOf(game, names));
    }
  }
}

/** @param {Visit} visit */
export function play(visit) {
  const { root, params, signal } = visit;
  const screen = new PlayScreen(visit);
  if (!params.has("position")) return;
  new Task(find(root, ".task.opening"), signal).run(t("doing-open-position"), async (signal) => {
    const game = await api.replay(questionIn(params), signal);
    // The saved game is set aside only when the new one is started, and a reload must not ask again.
    history.replaceState(history.state, "", link("play"));
    screen.offerToPlayOn(game);
  });
}
