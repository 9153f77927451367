// The dialog that takes a record, pasted or from a file, and lists those that the browser has kept.

/** @import { GameRecord, Visit } from "../types.js" */

import * as api from "../api.js";
import { bind, button, field, find, html, onSubmit, reveal, say } from "../dom.js";
import { RulesFields } from "../rules-fields.js";
import { Task } from "../task.js";
import { recordTitle, sentence } from "../words.js";
import { shelf } from "./shelf.js";
import { Study } from "./study.js";

/**
 * @param {Visit} visit
 * @param {(study: Study) => void} done
 * @returns {() => void} opens the dialog
 */
export function pasteDialog({ root, info, signal }, done) {
  const dialog = find(root, "dialog.paste", HTMLDialogElement);
  const form = find(dialog, "form", HTMLFormElement);
  const fields = new RulesFields(form, info);
  const task = new Task(find(form, ".task"), signal);
  const ownRules = field(form, "own_rules");

  /** @param {GameRecord} record */
  function choose({ rules, start, moves, error, ...record }) {
    if (error && !moves.length) return say(find(form, ".problem"), sentence(error));
    const study = new Study({ ...record, question: { ...rules, position: start, moves } });
    study.keep();
    dialog.close();
    done(study);
  }

  /** @type {(game: GameRecord, index: number) => HTMLElement} */
  function gameButton(game, index) {
    const title = recordTitle({ ...game.rules, moves: game.moves }, game.tags);
    return button({}, () => choose(game), `${index + 1}. ${title}`);
  }

  /** @param {Blob} record */
  function read(record) {
    say(find(form, ".problem"), "");
    task.run("Reading the record", async (signal) => {
      const { games } = await api.readRecord(record, ownRules.checked ? fields.rules : {}, signal);
      const rows = games.length > 1 ? games.map(gameButton) : [];
      find(form, ".found").replaceChildren(...rows.map((row) => html("li", {}, row)));
      if (games.length === 1) choose(games[0]);
      else rows[0]?.focus();
    });
  }

  field(form, "file").addEventListener("change", () => {
    const file = field(form, "file").files?.[0];
    if (file) read(file);
    field(form, "file").value = "";
  });
  ownRules.addEventListener("change", () => reveal(form, { ".rules-fields": ownRules.checked }));
  onSubmit(form, () => read(new Blob([field(form, "text").value])));
  bind(form, { close: () => dialog.close() });
  task.endWith(dialog);

  return () => {
    const kept = shelf().map(({ title, link }) => html("li", {}, html("a", { href: link }, title)));
    find(form, ".kept ol").replaceChildren(...kept);
    reveal(form, { ".kept": kept.length });
    dialog.showModal();
  };
}
