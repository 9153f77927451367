// The card of the player's own opening lines.

/** @import { Colour, GameRecord, OwnLine, ProgressChange, Rules, Visit } from "../types.js" */
/** @import { Branch } from "../analyse/tree.js" */

import { Tree } from "../analyse/tree.js";
import * as api from "../api.js";
import { bind, button, find, html, refill, reveal, say } from "../dom.js";
import { t } from "../language.js";
import { Task } from "../task.js";
import { sentence } from "../words.js";
import { changeProgress, today } from "./progress.js";

/** The coach keeps no more of a line. */
const MOST_PLIES = 24;

/** @type {(branch: Branch) => string[][]} */
const linesFrom = (branch) =>
  branch.children.length && branch.ply < MOST_PLIES ? branch.children.flatMap(linesFrom) : [branch.moves];

/** @type {(line: OwnLine) => string} */
const dueText = ({ due }) => t("line-due", { days: Math.max(0, due - today()) });

/**
 * @param {Visit} visit
 * @param {{ rules: Rules, side: Colour }} owner
 * @param {{ moves: () => string[], go: (moves: string[]) => void, changed: (lines: OwnLine[]) => void }} board
 */
export function repertoireCard({ root, signal }, { rules, side }, board) {
  const card = find(root, ".repertoire");
  const task = new Task(find(card, ".task"), signal);
  const input = find(card, "[name=lines]", HTMLInputElement);

  /** @param {OwnLine} line */
  function row(line) {
    const text = line.moves.join(" ");
    const open = button({}, () => board.go(line.moves), text, html("span", { class: "words" }, dueText(line)));
    const forget = () => task.run(t("doing-remove-line"), () => change({ forget: [line.moves] }));
    return html(
      "li",
      {},
      open,
      button({ class: "ask-why", "aria-label": t("book-remove-named", { line: text }) }, forget, t("book-remove")),
    );
  }

  /**
   * @param {{ add?: string[][], forget?: string[][] }} lines
   * @param {ProgressChange} [game] the rules and start of the lines, if they are not this book's
   */
  async function change(lines, game = rules) {
    const report = await changeProgress({ ...game, repertoire: { side, ...lines } });
    if (game === rules) {
      refill(find(card, "ol"), report.lines.map(row));
      reveal(card, { ".none": !report.lines.length });
      board.changed(report.lines);
    }
    return report;
  }

  /** @type {(added: number, faults: string[]) => void} */
  function tell(added, faults) {
    const news = t("book-added", { count: added });
    say(find(card, ".note"), [news, ...faults.map(sentence)].join(" "));
  }

  /** @param {GameRecord[]} records */
  async function addRecords(records) {
    let added = 0;
    const faults = [];
    for (const record of records) {
      if (record.error) faults.push(t("book-unread", { fault: record.error }));
      const game = { ...record.rules, position: record.start };
      const report = await change({ add: linesFrom(new Tree(record).root) }, game);
      added += report.added;
      faults.push(...report.refusals);
    }
    await change({});
    tell(added, faults);
  }

  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file)
      task.run(t("doing-import"), async (signal) => addRecords((await api.readRecord(file, rules, signal)).games));
  });
  bind(card, {
    "add-line": () =>
      task.run(t("doing-add-line"), async () => {
        const { added, refusals } = await change({ add: [board.moves()] });
        tell(added, refusals);
      }),
    "import-lines": () => input.click(),
  });
  task.run(t("doing-lines"), () => change({}));
}
