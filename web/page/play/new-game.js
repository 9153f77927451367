// The dialog that starts a game.

/** @import { Game, Match, Rules, Visit } from "../types.js" */

import * as api from "../api.js";
import { bind, field, find, onSubmit, reveal, say } from "../dom.js";
import { t } from "../language.js";
import { showMessage } from "../panel.js";
import { RulesFields } from "../rules-fields.js";
import { Task } from "../task.js";
import { TimeField } from "../time.js";
import { LevelChooser } from "./levels.js";
import { freshTime } from "./timer.js";

/**
 * @param {Visit} visit
 * @param {(match: Match, game: Game) => void} done is given only a game that the server has accepted
 * @returns {(last: Match, isInProgress: boolean, rules: Rules, from?: Game) => void} opens the dialog, to play from
 *   the start or on `from`
 */
export function newGameDialog({ root, info, signal }, done) {
  const dialog = find(root, "dialog", HTMLDialogElement);
  const form = find(dialog, "form", HTMLFormElement);
  const task = new Task(find(form, ".task"), signal);
  const levels = new LevelChooser(form, info.levels);
  const time = new TimeField(form);
  const fields = new RulesFields(form, info, lookForTables);
  /** @type {string | undefined} */
  let position;

  function lookForTables() {
    task.run(t("doing-tables"), async (signal) => {
      const { missing } = await api.analyze({ ...fields.rules, position, grades: false }, signal);
      levels.hasTables = !missing;
      showMessage(find(form, ".no-tables"), missing);
    });
  }

  api.whenBack(() => {
    if (dialog.open && task.state === "idle") lookForTables();
  }, signal);
  bind(form, { close: () => dialog.close() });
  task.endWith(dialog);
  onSubmit(form, () =>
    task.run(t("doing-start"), async (signal) => {
      const question = { ...fields.rules, position, moves: [] };
      const side = /** @type {Match["side"]} */ (field(form, "side").value);
      const game = await api.replay(question, signal);
      dialog.close();
      done({ question, side, level: levels.level, time: time.control && freshTime(time.control) }, game);
    }),
  );

  return (last, isInProgress, rules, from) => {
    position = from?.position;
    fields.rules = rules;
    levels.level = last.level;
    time.control = last.time;
    levels.suggest(signal).catch(() => {});
    field(form, "side").value = from?.turn ?? last.side;
    say(find(form, "h2"), from ? t("play-on") : t("play-new"));
    reveal(form, { ".rules-fields": !from, ".in-progress": isInProgress });
    dialog.showModal();
    // A browser would focus the first choice, and not the chosen one.
    find(form, `[name=${from ? "side" : "board"}]:checked`).focus();
    lookForTables();
  };
}
