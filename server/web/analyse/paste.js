// The dialog that takes a record, pasted or from a file.

/** @import { GameRecord, Visit } from "../types.js" */

import * as api from "../api.js";
import { bind, button, field, find, html, onSubmit, say } from "../dom.js";
import { rulesIn } from "../rules.js";
import { plies, rulesName, sentence } from "../words.js";

/** @type {(record: GameRecord) => string} */
export function recordTitle({ tags, moves, rules }) {
  const players = tags.White || tags.Black ? `${tags.White || "?"} – ${tags.Black || "?"}` : rulesName(rules);
  return [players, tags.Result !== "*" && tags.Result, plies(moves.length)].filter(Boolean).join(" · ");
}

/**
 * @param {Visit} visit
 * @param {(record: GameRecord) => void} done
 * @returns {() => void} opens the dialog
 */
export function pasteDialog({ root }, done) {
  const dialog = find(root, "dialog.paste", HTMLDialogElement);
  const form = find(dialog, "form", HTMLFormElement);

  /** @param {GameRecord} record */
  function choose(record) {
    if (record.error && !record.moves.length) return say(find(form, ".problem"), sentence(record.error));
    dialog.close();
    done(record);
  }

  /** @param {Blob} record */
  async function read(record) {
    say(find(form, ".problem"), "");
    try {
      const rules = Object.entries(rulesIn(new URLSearchParams(field(form, "rules").value)));
      const { games } = await api.readRecord(record, rules.map((rule) => rule.join("=")).join("&"));
      const rows = games.map((game, index) => button({}, () => choose(game), `${index + 1}. ${recordTitle(game)}`));
      find(form, ".found").replaceChildren(...(games.length > 1 ? rows.map((row) => html("li", {}, row)) : []));
      if (games.length === 1) choose(games[0]);
      else rows[0]?.focus();
    } catch (error) {
      say(find(form, ".problem"), api.explain(error));
    }
  }

  field(form, "file").addEventListener("change", async () => {
    const file = field(form, "file").files?.[0];
    if (file) await read(file);
    field(form, "file").value = "";
  });
  onSubmit(form, () => read(new Blob([field(form, "text").value])));
  bind(form, { close: () => dialog.close() });
  return () => dialog.showModal();
}
