// One exercise after another: puzzles, endings, the player's own mistakes, and lines of the book.

/** @import { Assignment, Feedback, Game, Hint, Rules, Visit } from "../types.js" */

import * as api from "../api.js";
import { Table } from "../board/table.js";
import { bind, copyLink, enable, field, find, onSubmit, reveal, say, toast } from "../dom.js";
import { catalogue, t } from "../language.js";
import { link, questionOf, sharedLink } from "../links.js";
import { showStatus } from "../panel.js";
import { Task, sleep } from "../task.js";
import { whyDialog } from "../why.js";
import { other, paragraph, rulesName } from "../words.js";
import { endingChooser } from "./endings.js";
import { follow, newSeed, showTabs, withRules } from "./frame.js";
import { showLessons } from "./lessons.js";
import { gamesWithGaps, learnFromPlayed } from "./played.js";
import { note, progressToSend, today } from "./progress.js";
import { ExerciseSet, setLink } from "./set.js";
import { StandingCard } from "./standing.js";
import { themeOptions } from "./themes.js";

/** The reply waits until the player's man has come to rest. */
const PAUSE_MS = 450;

/** Each course, with the fields of its form and its link.
 * @type {Map<string, string[]>} */
const COURSES = new Map([
  ["lessons", []],
  ["puzzles", ["theme", "difficulty", "phase", "goal"]],
  ["daily", []],
  ["endings", ["ending", "goal"]],
  ["mistakes", []],
  ["openings", ["side"]],
]);

/** The time for each move that is played on after a puzzle. */
const SEQUEL_MS = 900;

/** @type {(code: string, signal: AbortSignal) => Promise<Assignment>} */
const proved = (code, signal) =>
  api.prove(code, signal).catch((error) => {
    if (!(error instanceof api.ApiError && error.isUnfound)) throw error;
    throw new api.ApiError(error.status, t("unproved-puzzle", { cause: error.reason }));
  });

class TrainScreen {
  #visit;
  #address = location.hash;
  #course;
  #rules;
  #table;
  #task;
  #card;
  /** @type {Assignment | undefined} */
  #assignment;
  /** The game as far as it is right.
   * @type {Game | undefined} */
  #game;
  /** What the last move came to.
   * @type {Feedback | undefined} */
  #feedback;
  /** The hint, and which of its steps is shown.
   * @type {Hint & { step: number } | undefined} */
  #hint;
  #playingOn;
  /** Whether the first try at this exercise is over. */
  #isCounted = false;
  /** The day on which the exercise was set. */
  #day = today();
  #seed = 0;
  /** The exercises that the link names, which take the place of the course.
   * @type {ExerciseSet | undefined} */
  #set;

  /**
   * @param {Visit} visit
   * @param {string} course
   * @param {Rules} rules
   */
  constructor(visit, course, rules) {
    const { root, info, signal } = visit;
    this.#visit = visit;
    this.#course = course;
    this.#rules = rules;
    if (visit.params.has("exercise")) this.#set = new ExerciseSet(visit.params.getAll("exercise"));
    this.#playingOn = new api.Latest(signal);
    this.#card = new StandingCard(visit, () => this.#show());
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
      copy: () => copyLink(sharedLink(info, setLink([this.#assignment?.code ?? ""])).url),
    });
    // A click on the link to this very page empties its entry of the history.
    addEventListener("popstate", () => this.#keepPlace(), { signal });
    if (!this.#resume()) this.#begin(visit.params.has("seed") ? Number(visit.params.get("seed")) : newSeed());
  }

  /** Notes the exercise in this entry of the history, where a reload or Back finds it. */
  #keepPlace() {
    if (this.#visit.signal.aborted || location.hash !== this.#address) return;
    const exercise = this.#assignment && {
      assignment: this.#assignment,
      game: this.#game,
      feedback: this.#feedback,
      hint: this.#hint,
      isCounted: this.#isCounted,
      day: this.#day,
      seed: this.#seed,
      given: this.#set?.code,
      language: catalogue.tag,
    };
    // Browsers limit how often the history may be written.
    if (JSON.stringify(exercise) === JSON.stringify(history.state?.exercise)) return;
    history.replaceState({ ...history.state, exercise }, "");
  }

  /** Takes up the exercise of this entry of the history, and says whether it has one. */
  #resume() {
    const kept = history.state?.exercise;
    if (!kept || (this.#course === "daily" && kept.day !== today()) || kept.given !== this.#set?.code) return false;
    this.#seed = kept.seed ?? newSeed();
    // Its texts are in the language that the player has just left.
    if (kept.language !== catalogue.tag) {
      this.#begin(this.#seed, kept.isCounted ? kept.assignment.code : undefined);
      return true;
    }
    this.#assignment = kept.assignment;
    this.#game = kept.game;
    this.#feedback = kept.feedback;
    this.#hint = kept.hint;
    this.#isCounted = kept.isCounted;
    this.#day = kept.day;
    this.#show();
    this.#card.update();
    return true;
  }

  /**
   * @param {number} seed
   * @param {string} [counted] the code of an exercise that has had its first try, in case it comes again
   */
  #begin(seed, counted) {
    this.#seed = seed;
    const { params } = this.#visit;
    const given = (COURSES.get(this.#course) ?? []).filter((name) => params.get(name));
    const wish = Object.fromEntries(given.map((name) => [name, params.get(name)]));
    const lesson = params.get("lesson") ?? undefined;
    this.#playingOn.next();
    const difficulty = wish.difficulty ? Number(wish.difficulty) : undefined;
    const skipped = this.#course === "mistakes" && !this.#isCounted && this.#assignment;
    // A mistake that is passed over must go behind the others, or it would come again at once.
    if (skipped) note({ exercise: skipped.exercise, skipped: true });
    this.#assignment = undefined;
    this.#game = undefined;
    this.#feedback = undefined;
    this.#hint = undefined;
    this.#task.run(t("doing-exercise"), async (signal) => {
      await this.#card.update();
      const request = { ...this.#rules, ...wish, difficulty, lesson, course: this.#course, seed, today: today() };
      // To make a puzzle, the site would fetch megabytes.
      const ask = () => api.exercise({ ...request, stock: !api.hasServer(), progress: progressToSend() }, signal);
      if (this.#set) this.#assignment = await proved(this.#set.code, signal);
      else this.#assignment = await (this.#course === "mistakes" ? this.#nextMistake(ask, signal) : ask());
      this.#game = this.#assignment.game;
      this.#isCounted = this.#assignment.code === counted;
      this.#day = request.today;
      if (skipped && this.#card.standing?.mistakes_due === 1) toast(t("train-only-mistake"));
    });
  }

  /**
   * Looks for mistakes in new games, and then asks for one. If there is none, it says what could not be looked at.
   * @param {() => Promise<Assignment>} ask
   * @param {AbortSignal} signal
   */
  async #nextMistake(ask, signal) {
    const failure = await learnFromPlayed(signal).catch((error) => {
      if (error instanceof api.ApiError) return error;
      throw error;
    });
    await this.#card.update();
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof api.ApiError) || error.mayPass) throw error;
      if (failure) throw new api.ApiError(0, t("train-unsearched", { cause: failure.reason }));
      if (!gamesWithGaps()) throw error;
      throw new api.ApiError(error.status, t("train-gaps", { count: gamesWithGaps() }));
    }
  }

  #next() {
    const isAtEnd = this.#set ? !this.#set.advance() : this.#course === "daily";
    // A pupil who gives up on the last one has not been told his score.
    if (isAtEnd && this.#set && this.#set.figures.count > 1 && !this.#setNews) toast(t("set-done", this.#set.figures));
    if (isAtEnd) return follow(link("train"));
    this.#begin(newSeed());
  }

  /** @param {boolean} solved */
  #count(solved) {
    if (this.#isCounted || !this.#assignment) return;
    note({ exercise: this.#assignment.exercise, solved });
    if (solved) this.#set?.noteSolved();
    this.#isCounted = true;
    this.#keepPlace();
    this.#card.update();
  }

  /** What to say once today's puzzle has had its try. */
  get #dailyNews() {
    const { standing } = this.#card;
    if (this.#course !== "daily" || !standing?.daily_done) return "";
    return t("train-daily-news", { streak: standing.daily_streak });
  }

  /** What to say once the last of several exercises is solved. */
  get #setNews() {
    const figures = this.#set?.figures;
    const isDone = figures && figures.count > 1 && figures.number === figures.count;
    return isDone && this.#feedback?.status === "solved" ? t("set-done", figures) : "";
  }

  #acceptsCostOfHint() {
    const { standing } = this.#card;
    if (this.#course !== "daily" || this.#isCounted || standing?.daily_done) return true;
    return confirm(t("train-hint-cost", { streak: standing?.daily_streak ?? 0 }));
  }

  /** @param {string} move */
  #attempt(move) {
    const request = { exercise: this.#assignment?.exercise, moves: this.#game?.moves, move };
    this.#hint = undefined;
    this.#task.run(t("doing-check-move"), async (signal) => {
      const pause = sleep(PAUSE_MS);
      const feedback = await api.attempt(request, signal);
      if (feedback.status !== "right") this.#count(feedback.status === "solved");
      if (feedback.answered) await pause;
      signal.throwIfAborted();
      this.#feedback = feedback;
      if (["right", "solved"].includes(feedback.status)) this.#game = feedback.answered ?? feedback.game;
      if (feedback.status === "solved") this.#playOn(feedback, this.#playingOn.next());
    });
  }

  /**
   * Plays a solved puzzle on until its point shows. The puzzle is whole without that, so a failure goes unsaid.
   * @param {Feedback} solved
   * @param {AbortSignal} signal
   */
  async #playOn(solved, signal) {
    const request = { exercise: this.#assignment?.exercise, moves: this.#game?.moves };
    const sequel = await api.sequel(request, signal).catch(() => undefined);
    if (!sequel?.games.length || signal.aborted) return;
    this.#feedback = { ...solved, text: `${solved.text} ${sequel.text}` };
    this.#show();
    for (const game of sequel.games) {
      await sleep(SEQUEL_MS);
      if (signal.aborted) return;
      this.#game = game;
      this.#show();
    }
  }

  #askForHint() {
    if (this.#hint) {
      this.#hint.step = Math.min(this.#hint.step + 1, this.#hint.steps.length - 1);
      return this.#show();
    }
    if (!this.#acceptsCostOfHint()) return;
    const request = { exercise: this.#assignment?.exercise, moves: this.#game?.moves };
    this.#task.once(t("doing-hint"), async (signal) => {
      const hint = await api.exerciseHint(request, signal);
      this.#hint = hint.hint ? { ...hint, step: 0 } : undefined;
      this.#count(false);
    });
  }

  /** Takes back a wrong move, or else starts the exercise again. */
  #retry() {
    this.#playingOn.next();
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
    this.#keepPlace();
    const { root } = this.#visit;
    const assignment = this.#assignment;
    const feedback = this.#feedback;
    const game = this.#hasSlipped ? (feedback?.answered ?? feedback?.game) : this.#game;
    const hasFailed = this.#task.state === "failed";
    const isLacking = !game && hasFailed && !this.#task.mayPass;
    const active = Boolean(game) && this.#task.state === "idle" && (feedback?.status ?? "right") === "right";
    root.classList.toggle("behind", !game);
    root.classList.toggle("over", feedback?.status === "solved");
    root.classList.toggle("slipped", this.#hasSlipped);
    root.classList.toggle("empty", !game && hasFailed);
    enable(root, { hint: active, retry: Boolean(game && (feedback || hasFailed)) });
    reveal(root, {
      "[data-do=why]": feedback?.status === "slip",
      "[data-do=hint]": feedback?.status !== "slip",
      ".lack.tables": isLacking && !this.#set && this.#course !== "mistakes" && this.#rules.board !== 6,
      ".lack.games": isLacking && this.#course === "mistakes",
      ".lead .tools": game,
      ".method": assignment?.method,
      ".course": this.#course === "lessons",
    });
    say(find(root, ".method p"), assignment?.method ?? "");
    if (this.#course === "lessons") showLessons(find(root, ".course"), this.#card.standing?.lessons ?? []);
    say(find(root, ".brief"), assignment?.brief ?? "");
    const place = this.#set && this.#set.figures.count > 1 && t("set-place", this.#set.figures);
    say(find(root, ".title-of"), [place, assignment?.title].filter(Boolean).join(" · "));
    say(find(root, ".rules"), rulesName(game?.rules ?? this.#rules));
    if (isLacking) return showStatus(root, t("train-nothing"), "");
    if (!assignment || !game) return showStatus(root, hasFailed ? t("train-paused") : t("setting-up"), "");

    const near = assignment.game.turn;
    const names = { [near]: t("you"), [other(near)]: t("computer") };
    const step = this.#hint?.steps[this.#hint.step];
    const isLastStep = step === this.#hint?.steps.at(-1);
    const hint = (isLastStep && this.#hint?.hint) || undefined;
    this.#table.show({ game, active, names, near, guides: true, hint, noted: step?.points });
    const advice = step
      ? paragraph(step.text, !isLastStep && t("train-more-hint"))
      : active && this.#table.instruction();
    const news = this.#dailyNews;
    const detail = paragraph(feedback?.text, advice, news, this.#setNews);
    const headline = news && !this.#isCounted ? t("train-done-today") : t("your-move");
    showStatus(root, feedback ? t("train-status", { status: feedback.status }) : headline, detail);
    find(root, ".to-analysis", HTMLAnchorElement).href = link("analyse", questionOf(game));
  }
}

/** @param {Visit} visit */
export function train(visit) {
  const { root, params, signal } = visit;
  const course = COURSES.has(params.get("course") ?? "") ? String(params.get("course")) : "puzzles";
  const names = COURSES.get(course) ?? [];
  showTabs(root, course);
  const form = find(root, "form.wish", HTMLFormElement);
  // The course is one of nine men, and has nothing to choose.
  reveal(root, { "details:has(form.wish)": course !== "lessons" && !params.has("exercise") });
  field(form, "theme").append(...themeOptions());
  for (const select of form.querySelectorAll(".wishes select")) {
    const name = select.getAttribute("name") ?? "";
    if (names.includes(name)) field(form, name).value = params.get(name) ?? field(form, name).value;
    else select.closest("label")?.remove();
  }
  const wishes = () => Object.fromEntries(names.map((name) => [name, field(form, name).value]));
  return withRules(visit, (rules, chooser) => {
    const checked = course === "endings" ? endingChooser(form, chooser, signal) : undefined;
    onSubmit(form, async () => {
      await checked?.();
      if (!signal.aborted) follow(link("train", { course, ...wishes(), ...chooser.rules }));
    });
    new TrainScreen(visit, course, rules);
  });
}
