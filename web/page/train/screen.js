// One exercise after another: puzzles, endings, the player's own mistakes, and lines of the book.

/** @import { Assignment, Feedback, Game, Visit } from "../types.js" */

import * as api from "../api.js";
import { Table } from "../board/table.js";
import { bind, enable, field, find, onSubmit, reveal, say } from "../dom.js";
import { link, questionOf } from "../links.js";
import { showStatus } from "../panel.js";
import { Task } from "../task.js";
import { whyDialog } from "../why.js";
import { other, rulesName } from "../words.js";
import { follow, rulesChooser, rulesOf, showTabs } from "./frame.js";
import { learnFromPlayed } from "./played.js";
import { progress, settled, today } from "./progress.js";
import { standingCard } from "./standing.js";

/** The reply waits until the player's man has come to rest. */
const PAUSE_MS = 450;

/** Each course, with the fields of its form and its link.
 * @type {Map<string, string[]>} */
const COURSES = new Map([
  ["puzzles", ["theme", "difficulty", "phase", "goal"]],
  ["daily", []],
  ["endings", ["ending", "goal"]],
  ["mistakes", []],
  ["openings", ["side"]],
]);

const HEADLINES = { right: "Right", solved: "Solved", slip: "Not that one", astray: "Not the book's move" };

const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

class TrainScreen {
  #visit;
  #course;
  #rules;
  #table;
  #task;
  #standing;
  /** @type {Assignment | undefined} */
  #assignment;
  /** The game as far as it is right.
   * @type {Game | undefined} */
  #game;
  /** What the last move came to.
   * @type {Feedback | undefined} */
  #feedback;
  /** @type {string | undefined} */
  #hint;
  /** Whether the first try at this exercise is over. */
  #isCounted = false;

  /**
   * @param {Visit} visit
   * @param {string} course
   */
  constructor(visit, course) {
    const { root, info, signal } = visit;
    this.#visit = visit;
    this.#course = course;
    this.#rules = rulesOf(visit);
    this.#standing = standingCard(visit);
    this.#table = new Table(find(root, ".table"), info, {
      move: (move) => this.#attempt(move),
      picked: () => this.#show(),
    });
    this.#task = new Task(find(root, ".task.exercise"), signal, () => this.#show());
    const askWhy = whyDialog(visit);
    bind(root, {
      hint: () => this.#askForHint(),
      retry: () => this.#retry(),
      why: () => {
        if (this.#game) askWhy(questionOf(this.#game), this.#feedback?.game.moves.at(-1) ?? "");
      },
      next: () => this.#next(),
    });
    this.#begin(visit.params.has("seed") ? Number(visit.params.get("seed")) : newSeed());
  }

  /** @param {number} seed */
  #begin(seed) {
    const { params } = this.#visit;
    const given = (COURSES.get(this.#course) ?? []).filter((name) => params.get(name));
    const wish = Object.fromEntries(given.map((name) => [name, params.get(name)]));
    const difficulty = wish.difficulty ? Number(wish.difficulty) : undefined;
    this.#assignment = undefined;
    this.#game = undefined;
    this.#feedback = undefined;
    this.#hint = undefined;
    this.#task.run("Looking for an exercise", async (signal) => {
      if (this.#course === "mistakes") await learnFromPlayed(signal);
      await settled();
      this.#standing();
      const request = { ...this.#rules, ...wish, difficulty, course: this.#course, seed, today: today() };
      this.#assignment = await api.exercise({ ...request, progress: progress() }, signal);
      this.#game = this.#assignment.game;
      this.#isCounted = false;
    });
  }

  #next() {
    if (this.#course === "daily") return follow(link("train"));
    // A mistake that is passed over would come again at once.
    if (this.#course === "mistakes") this.#count(false);
    this.#begin(newSeed());
  }

  /** @param {boolean} solved */
  #count(solved) {
    if (!this.#isCounted && this.#assignment) this.#standing({ exercise: this.#assignment.exercise, solved });
    this.#isCounted = true;
  }

  /** @param {string} move */
  #attempt(move) {
    const request = { exercise: this.#assignment?.exercise, moves: this.#game?.moves, move };
    this.#hint = undefined;
    this.#task.run("Checking the move", async (signal) => {
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const feedback = await api.attempt(request, signal);
      if (feedback.status !== "right") this.#count(feedback.status === "solved");
      if (feedback.answered) await pause;
      signal.throwIfAborted();
      this.#feedback = feedback;
      if (["right", "solved"].includes(feedback.status)) this.#game = feedback.answered ?? feedback.game;
    });
  }

  #askForHint() {
    const request = { exercise: this.#assignment?.exercise, moves: this.#game?.moves };
    this.#task.once("Finding a hint", async (signal) => {
      this.#hint = (await api.exerciseHint(request, signal)).hint ?? undefined;
      this.#count(false);
    });
  }

  /** Takes back a wrong move, or else starts the exercise again. */
  #retry() {
    if (!this.#hasSlipped && this.#task.state !== "failed") this.#game = this.#assignment?.game;
    this.#feedback = undefined;
    this.#hint = undefined;
    this.#table.retract();
    this.#task.cancel();
    this.#table.focus();
  }

  get #hasSlipped() {
    return ["slip", "astray"].includes(this.#feedback?.status ?? "");
  }

  #show() {
    const { root } = this.#visit;
    const assignment = this.#assignment;
    const feedback = this.#feedback;
    const game = this.#hasSlipped ? (feedback?.answered ?? feedback?.game) : this.#game;
    const hasFailed = this.#task.state === "failed";
    const active = Boolean(game) && this.#task.state === "idle" && (feedback?.status ?? "right") === "right";
    root.classList.toggle("behind", !game);
    root.classList.toggle("over", feedback?.status === "solved");
    root.classList.toggle("slipped", this.#hasSlipped);
    root.classList.toggle("empty", !game && hasFailed);
    enable(root, { hint: active, retry: Boolean(game && (feedback || hasFailed)) });
    reveal(root, {
      "[data-do=why]": feedback?.status === "slip",
      "[data-do=hint]": feedback?.status !== "slip",
      ".lack.tables": !game && hasFailed && this.#course !== "mistakes" && this.#rules.board !== 6,
      ".lack.games": !game && hasFailed && this.#course === "mistakes",
      ".to-analysis": game,
    });
    say(find(root, ".brief"), assignment?.brief ?? "");
    say(find(root, ".title-of"), assignment?.title ?? "");
    say(find(root, ".rules"), rulesName(game?.rules ?? this.#rules));
    if (!assignment || !game) return showStatus(root, hasFailed ? "Nothing to train here" : "Setting up the board", "");

    const near = assignment.game.turn;
    const names = { [near]: "You", [other(near)]: "Computer" };
    this.#table.show({ game, active, names, near, guides: true, hint: this.#hint });
    const advice = this.#hint ? `Play ${this.#hint}.` : active && this.#table.instruction();
    const detail = [feedback?.text, advice].filter(Boolean).join(" ");
    showStatus(root, feedback ? HEADLINES[feedback.status] : "Your move", detail);
    find(root, ".to-analysis", HTMLAnchorElement).href = link("analyse", questionOf(game));
  }
}

/** @param {Visit} visit */
export function train(visit) {
  const { root, params } = visit;
  const course = COURSES.has(params.get("course") ?? "") ? String(params.get("course")) : "puzzles";
  const names = COURSES.get(course) ?? [];
  showTabs(root, course);
  const form = find(root, "form.wish", HTMLFormElement);
  const rules = rulesChooser(form, visit);
  for (const select of form.querySelectorAll(".wishes select")) {
    const name = select.getAttribute("name") ?? "";
    if (names.includes(name)) field(form, name).value = params.get(name) ?? field(form, name).value;
    else select.closest("label")?.remove();
  }
  const wishes = () => Object.fromEntries(names.map((name) => [name, field(form, name).value]));
  onSubmit(form, () => follow(link("train", { course, ...wishes(), ...rules.rules })));
  new TrainScreen(visit, course);
}
