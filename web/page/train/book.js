// The repertoire, one position at a time.

/** @import { BookMove, BookPage, Game, OwnLine, Rules, Visit } from "../types.js" */
/** @import { RulesFields } from "../rules-fields.js" */

import * as api from "../api.js";
import { Table } from "../board/table.js";
import { bind, button, enable, field, find, html, isSecondClick, onSubmit, refill, say } from "../dom.js";
import { t } from "../language.js";
import { link, movesIn } from "../links.js";
import { showStatus, signOf } from "../panel.js";
import { Task } from "../task.js";
import { whyButton, whyDialog } from "../why.js";
import { listedText, other, rulesName } from "../words.js";
import { follow, showTabs, withRules } from "./frame.js";
import { today } from "./progress.js";
import { repertoireCard } from "./repertoire.js";

/** @type {(listed: BookMove) => string} */
function remark({ by_rules: ruling, refutation, images, ...grade }) {
  if (!refutation.length) return listedText(ruling.text, grade, images);
  return listedText(t("listed-refuted", { value: ruling.text, line: refutation.join(" ") }), {}, images);
}

/** @type {(visit: Visit, rules: Rules, chooser: RulesFields) => void} */
function openBook(visit, rules, chooser) {
  const { root, params, info, signal } = visit;
  const side = params.get("side") === "black" ? "black" : "white";
  const owner = /** @type {Game["turn"]} */ (side);
  const task = new Task(find(root, ".task.look-up"), signal);
  const table = new Table(find(root, ".table"), info, { move: (move) => go([...moves, move]) });
  const askWhy = whyDialog(visit);
  let moves = movesIn(params, "moves");

  /** @type {(listed: BookMove) => HTMLElement} */
  function row(listed) {
    const { move, by_rules: ruling, refutation } = listed;
    const here = moves;
    const sign = signOf({ ...ruling, kind: listed.kind });
    const words = html("span", { class: "words" }, remark(listed));
    /** @param {MouseEvent} event */
    const onClick = (event) => {
      if (!isSecondClick(event)) go([...here, move]);
    };
    const play = button({}, onClick, sign, html("b", {}, move), words);
    const why = refutation.length ? [whyButton(move, () => askWhy({ ...rules, moves: here }, move))] : [];
    return html("li", {}, play, ...why);
  }

  /** @type {(game: Game, page?: BookPage) => void} */
  function show(game, page) {
    const isOwn = game.turn === owner;
    const hint = (isOwn && page?.move) || undefined;
    table.show({ game, active: true, near: owner, names: { [owner]: t("you") }, hint });
    const line = game.moves.length ? t("book-after", { line: game.moves.join(" ") }) : t("book-start");
    const headline = hint ? t("book-plays", { move: hint }) : t("to-move", { side: game.turn });
    showStatus(root, game.result ? t("book-over") : headline, line);
    say(find(root, ".replies h2"), isOwn ? t("book-your-moves") : t("book-their-moves", { side: other(owner) }));
    refill(find(root, ".replies ol"), (page?.moves ?? []).map(row));
  }

  /** @param {string[]} line */
  function go(line) {
    moves = line;
    history.replaceState(history.state, "", link("book", { side, moves, ...rules }));
    enable(root, { first: moves.length > 0, back: moves.length > 0, "add-line": moves.length > 0 });
    task.run(t("doing-book"), async (signal) => {
      const game = await api.replay({ ...rules, moves }, signal);
      show(game);
      show(game, await api.book({ ...rules, moves }, signal));
    });
  }

  const form = find(root, "form.wish", HTMLFormElement);
  field(form, "side").value = side;
  onSubmit(form, () => follow(link("book", { side: field(form, "side").value, ...chooser.rules })));
  say(find(root, ".rules"), rulesName(rules));
  /** @param {OwnLine[]} lines */
  function nameDrill(lines) {
    const due = lines.filter((line) => line.due <= today()).length;
    say(find(root, ".drill"), due ? t("book-drill-lines", { count: due }) : t("book-drill", { side }));
  }

  nameDrill([]);
  repertoireCard(visit, { rules, side: owner }, { moves: () => moves, go, changed: nameDrill });
  find(root, ".drill", HTMLAnchorElement).href = link("train", { course: "openings", side, ...rules });
  bind(root, { first: () => go([]), back: () => go(moves.slice(0, -1)) });
  go(moves);
}

/** @param {Visit} visit */
export function book(visit) {
  showTabs(visit.root, "openings");
  return withRules(visit, (rules, chooser) => openBook(visit, rules, chooser));
}
