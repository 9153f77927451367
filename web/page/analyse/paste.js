// The dialog that takes a record, pasted or from a file, and lists those that the browser has kept.

/** @import { GameRecord, Source, Visit } from "../types.js" */

import * as api from "../api.js";
import { bind, button, field, find, html, onSubmit, reveal, say } from "../dom.js";
import { t } from "../language.js";
import { RulesFields } from "../rules-fields.js";
import { Task } from "../task.js";
import { recordTitle, sentence } from "../words.js";
import { lineOfError, savedGame } from "./mend.js";
import { shelf } from "./shelf.js";
import { Study } from "./study.js";

/** Unlike `Blob.text`, a `FileReader` heeds a byte order mark, as the server does.
 * @type {(record: Blob) => Promise<string>} */
const textOf = (record) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener("loadend", () => resolve(String(reader.result ?? "").replaceAll(/\r\n?/g, "\n")));
    reader.readAsText(record);
  });

/**
 * @param {Visit} visit
 * @param {(study: Study) => void} done
 */
export function pasteDialog({ root, info, signal }, done) {
  const dialog = find(root, "dialog.paste", HTMLDialogElement);
  const form = find(dialog, "form", HTMLFormElement);
  const fields = new RulesFields(form, info);
  const task = new Task(find(form, ".task"), signal);
  const ownRules = field(form, "own_rules");

  /** @type {(game: GameRecord, source: Source) => void} */
  function choose(game, source) {
    if (game.error && !game.moves.length) return say(find(form, ".problem"), sentence(game.error));
    const study = new Study(savedGame(game, source));
    study.keep();
    dialog.close();
    done(study);
  }

  /** @type {(game: GameRecord, source: Source) => HTMLElement} */
  function gameButton(game, source) {
    const title = recordTitle({ ...game.rules, moves: game.moves }, game.tags);
    return button({}, () => choose(game, source), `${source.index + 1}. ${title}`);
  }

  /** @param {Blob} record */
  function read(record) {
    say(find(form, ".problem"), "");
    task.run(t("doing-record"), async (signal) => {
      const rules = ownRules.checked ? fields.rules : {};
      const { games } = await api.readRecord(record, rules, signal);
      const text = games.some(({ error }) => error) ? await textOf(record) : "";
      signal.throwIfAborted();
      const rows = games.length > 1 ? games.map((game, index) => gameButton(game, { text, rules, index })) : [];
      find(form, ".found").replaceChildren(...rows.map((row) => html("li", {}, row)));
      if (games.length === 1) choose(games[0], { text, rules, index: 0 });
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

  function open() {
    const kept = shelf().map(({ title, link }) => html("li", {}, html("a", { href: link }, title)));
    find(form, ".kept ol").replaceChildren(...kept);
    reveal(form, { ".kept": kept.length });
    say(find(form, ".problem"), "");
    dialog.showModal();
  }

  function openAtKept() {
    open();
    find(form, ".kept", HTMLDetailsElement).open = true;
    form.querySelector("a")?.focus();
  }

  /**
   * Opens the dialog on a record's text, with the line of its error selected.
   * @param {Source} source
   * @param {string} error as the tag `Unread` has it
   * @param {string} [fault] the same for the reader
   */
  function edit({ text, rules }, error, fault) {
    const area = field(form, "text");
    area.value = text;
    ownRules.checked = Object.keys(rules).length > 0;
    fields.rules = { ...info.rules, ...rules };
    reveal(form, { ".rules-fields": ownRules.checked });
    open();
    say(find(form, ".problem"), t("analysis-mend-text", { fault }));
    const { start, end } = lineOfError(text, error);
    area.setSelectionRange(start, end);
    area.focus();
  }

  return { open, openAtKept, edit };
}
