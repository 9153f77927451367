// The dialog in which a position is set up. The server says whether it is valid.

/** @import { Colour, Game, Question, Visit } from "../types.js" */

import * as api from "../api.js";
import { Board } from "../board/board.js";
import { geometryOf } from "../board/table.js";
import { bind, field, find, onSubmit } from "../dom.js";
import { t } from "../language.js";
import { RulesFields } from "../rules-fields.js";
import { Task } from "../task.js";

/**
 * @param {Visit} visit
 * @param {(question: Question) => void} done
 * @returns {(game: Game) => void} opens the dialog at a game's position
 */
export function setupDialog({ root, info, signal }, done) {
  const dialog = find(root, "dialog.setup", HTMLDialogElement);
  const form = find(dialog, "form", HTMLFormElement);
  const fields = new RulesFields(form, info, changeRules);
  const task = new Task(find(form, ".task"), signal);
  /** @type {Map<string, Colour>} */
  const men = new Map();
  const board = new Board(find(dialog, ".board"), { pick: cycle, cancel: () => {}, everyClick: true });
  const question = () => ({ ...fields.rules, position: field(form, "position").value });

  function draw() {
    /** @param {Colour} colour */
    const of = (colour) => [...men.keys()].filter((point) => men.get(point) === colour);
    board.show({ geometry: geometryOf(info, fields.rules), white: of("white"), black: of("black") });
  }

  /** @param {Game} game */
  function load(game) {
    men.clear();
    for (const colour of /** @type {const} */ (["white", "black"])) {
      for (const point of game[colour].men) men.set(point, colour);
      field(form, colour).value = String(game[colour].hand);
    }
    fields.rules = game.rules;
    field(form, "turn").value = game.turn;
    field(form, "clock").value = String(game.clock);
    draw();
  }

  function compose() {
    /** @param {string[]} rank */
    const letters = (rank) => rank.map((point) => men.get(point)?.[0].toUpperCase() ?? ".").join("");
    const diagram = geometryOf(info, fields.rules).ranks.map(letters).join("/");
    const hands = ["white", "black"].map((colour) => Number(field(form, colour).value));
    const clock = Number(field(form, "clock").value) || "";
    field(form, "position").value = [diagram, field(form, "turn").value[0], ...hands, clock].join(" ").trim();
    draw();
    task.run(t("doing-check-position"), (signal) => api.replay(question(), signal));
  }

  /** @param {string} point */
  function cycle(point) {
    if (men.get(point) === "black") men.delete(point);
    else men.set(point, men.has(point) ? "black" : "white");
    compose();
  }

  /** @param {{ men: number, black_men: number }} hands */
  function clear(hands) {
    men.clear();
    field(form, "white").value = String(hands.men);
    field(form, "black").value = String(hands.black_men);
    field(form, "turn").value = "white";
    field(form, "clock").value = "0";
    compose();
  }

  /** The men stay if the new board has their points. */
  function changeRules() {
    const points = geometryOf(info, fields.rules).ranks.flat();
    if (men.size && [...men.keys()].every((point) => points.includes(point))) compose();
    else clear(fields.rules);
  }

  /** @param {AbortSignal} signal */
  async function readText(signal) {
    const { position } = question();
    // Text that does not fit the chosen board may show another.
    load(await api.replay(question(), signal).catch(() => api.replay({ position }, signal)));
  }

  field(form, "position").addEventListener("input", () => task.run(t("doing-check-position"), readText));
  find(form, ".state").addEventListener("input", compose);
  task.endWith(dialog);
  bind(form, {
    start: () => clear(fields.rules),
    empty: () => clear({ men: 0, black_men: 0 }),
    close: () => dialog.close(),
  });
  onSubmit(form, () =>
    task.run(t("doing-check-position"), async (signal) => {
      const game = await api.replay(question(), signal);
      dialog.close();
      done({ ...game.rules, position: game.position });
    }),
  );

  return (game) => {
    load(game);
    field(form, "position").value = game.position;
    task.cancel();
    dialog.showModal();
  };
}
