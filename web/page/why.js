// The dialog that explains a move, with its line on a board of its own.

/** @import { Question, Visit, Why } from "./types.js" */

import * as api from "./api.js";
import { Board } from "./board/board.js";
import { bansOf } from "./board/picker.js";
import { geometryOf } from "./board/table.js";
import { bind, button, enable, find, html, refill, say, template } from "./dom.js";
import { t } from "./language.js";
import { Task } from "./task.js";
import { paragraph, parseMove } from "./words.js";

/** @typedef {(question: Question, move: string) => void} AskWhy explains `move`, played at the end of `question` */

/** @type {(move: string, ask: () => void) => HTMLElement} */
export const whyButton = (move, ask) =>
  button({ class: "ask-why", "aria-label": t("why-not", { move }) }, ask, t("why"));

/** @type {(visit: Visit) => AskWhy} */
export function whyDialog({ root, info, signal }) {
  /** @type {ReturnType<typeof build> | undefined} */
  let open;

  function build() {
    root.append(template("why"));
    const dialog = find(root, "dialog.why", HTMLDialogElement);
    const task = new Task(find(dialog, ".task"), signal);
    const board = new Board(find(dialog, ".board"));
    /** @type {{ question: Question, why: Why, line: string[], ply: number } | undefined} */
    let shown;

    /** @param {AbortSignal} signal */
    async function draw(signal) {
      if (!shown) return;
      const { question, why, line, ply } = shown;
      const { line: turningLine, plies, points } = why.turning_point;
      const moves = [...(question.moves ?? []), ...line.slice(0, ply)];
      const game = await api.replay({ ...question, moves, play_on: true }, signal);
      const white = game.white.men;
      const black = game.black.men;
      const last = ply ? parseMove(line[ply - 1]) : undefined;
      const noted = ply === plies && line[0] === turningLine[0] ? points : [];
      board.show({
        geometry: geometryOf(info, game.rules),
        white,
        black,
        last,
        bans: bansOf(game),
        closed: Boolean(last?.captures.length),
        noted,
      });
      find(dialog, ".board").ariaLabel = t("board-men", { white: white.join(", "), black: black.join(", ") });
      const place = t("why-place", { ply, plies: line.length, side: game.turn });
      const look = noted.length > 0 && t("why-look", { points: [...noted].sort().join(", ") });
      say(find(dialog, ".caption"), paragraph(place, look));
      /** @type {(move: string, index: number) => HTMLElement} */
      const step = (move, index) =>
        button({ "aria-current": index + 1 === ply || undefined, tabindex: -1 }, () => go(index + 1), move);
      refill(find(dialog, ".line"), line.map(step));
      enable(dialog, { earlier: ply > 0, later: ply < line.length });
      for (const choice of dialog.querySelectorAll(".lines button")) {
        choice.ariaPressed = String(choice.getAttribute("data-move") === line[0]);
      }
    }

    /**
     * @param {number} ply
     * @param {string[]} [line] another than the one on the board
     */
    function go(ply, line) {
      if (!shown) return;
      shown.line = line ?? shown.line;
      shown.ply = Math.max(0, Math.min(ply, shown.line.length));
      task.run(t("doing-line"), draw);
    }

    /** A button for the line of the move, and one for that of the better move.
     * @param {Why} why */
    function offerLines({ shown: own, better }) {
      /** @type {(label: string, line: string[]) => HTMLElement} */
      const choice = (label, line) => button({ class: "button", "data-move": line[0] }, () => go(1, line), label);
      find(dialog, ".lines").replaceChildren(
        ...(better
          ? [choice(t("why-after", { move: own[0] }), own), choice(t("why-better", { move: better.move }), better.line)]
          : []),
      );
    }

    /** @type {(plies: number) => void} */
    const stepBy = (plies) => go((shown?.ply ?? 0) + plies);
    bind(dialog, {
      earlier: () => stepBy(-1),
      later: () => stepBy(1),
      turning: () => go(shown?.why.turning_point.plies ?? 0, shown?.why.turning_point.line),
      close: () => dialog.close(),
    });
    dialog.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowLeft" || key === "ArrowRight") stepBy(key === "ArrowLeft" ? -1 : 1);
    });
    task.endWith(dialog);

    /** @type {AskWhy} */
    return (question, move) => {
      shown = undefined;
      say(find(dialog, "h2"), t("why-not", { move }));
      dialog.classList.add("unanswered");
      dialog.showModal();
      task.run(t("doing-why"), async (signal) => {
        const why = await api.why({ ...question, move }, signal);
        shown = { question, why, line: why.turning_point.line, ply: why.turning_point.plies };
        offerLines(why);
        await draw(signal);
        find(dialog, ".text").replaceChildren(...emphasised(why));
        dialog.classList.remove("unanswered");
      });
    };
  }

  return (question, move) => (open ??= build())(question, move);
}

/** The explanation, with the name of its idea in bold.
 * @type {(why: Why) => (Node | string)[]} */
function emphasised({ text, title }) {
  const start = title ? text.indexOf(title) : -1;
  if (!title || start < 0) return [text];
  return [text.slice(0, start), html("b", {}, title), text.slice(start + title.length)];
}
