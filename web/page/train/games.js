// The games that were played here, and the summary of those or of a file's.

/** @import { GameRecord, PlayedGame, Summary, Visit } from "../types.js" */

import * as api from "../api.js";
import { bind, enable, find, html, reveal, say } from "../dom.js";
import { locale, t } from "../language.js";
import { link, tagFields } from "../links.js";
import { Task } from "../task.js";
import { playerName, recordTitle } from "../words.js";
import { showSummary } from "./charts.js";
import { backupTools, follow, showTabs } from "./frame.js";
import { addGame, ownGames, playedGames } from "./played.js";
import { keepMistakes } from "./progress.js";

/** That are named one by one. */
const MOST_FAULTS = 3;

const SIDES = /** @type {const} */ ([
  ["White", "white"],
  ["Black", "black"],
]);

/** @type {(game: PlayedGame) => HTMLElement} */
function playedRow({ question, tags, time }) {
  const href = link("analyse", { ...question, ...tagFields(tags), review: true });
  const date = html("span", { class: "words" }, new Date(time ?? 0).toLocaleDateString(locale()));
  return html("li", {}, html("a", { href }, recordTitle(question, tags), date));
}

/** Each player's games, the busiest first. A side without a name goes by its colour.
 * @type {(records: GameRecord[]) => [string, PlayedGame[]][]} */
function byPlayer(records) {
  /** @type {Map<string, PlayedGame[]>} */
  const players = new Map();
  for (const { rules, start, moves, tags } of records.filter(
    (record) => record.moves.length && !record.tags.UnknownRule,
  )) {
    for (const [tag, side] of SIDES) {
      const name = tags[tag]?.trim().replace(/^\?$/, "") || tag;
      const known = [...players.keys()].find((other) => other.toLowerCase() === name.toLowerCase()) ?? name;
      players.set(known, [
        ...(players.get(known) ?? []),
        { question: { ...rules, position: start, moves }, tags, side },
      ]);
    }
  }
  return [...players].sort(([, one], [, other]) => other.length - one.length);
}

/** @param {Visit} visit */
export function games({ root, signal }) {
  const task = new Task(find(root, ".task.reviewing"), signal);
  const section = find(root, ".summary");
  const file = find(root, "[name=file]", HTMLInputElement);
  const player = find(root, "[name=player]", HTMLSelectElement);
  /** @type {Summary | undefined} */
  let summary;
  /** @type {[string, PlayedGame[]][]} */
  let players = [];

  /** @type {(name: string, games: PlayedGame[], signal: AbortSignal) => Promise<void>} */
  async function sumUp(name, games, signal) {
    summary = undefined;
    reveal(root, { ".summary": false });
    for (const game of games) {
      summary = await addGame(game, summary, signal);
      const counts = { count: summary.games, all: games.length, done: summary.games >= games.length };
      say(find(section, "h2"), t("games-count", { name: playerName(name), ...counts }));
      showSummary(section, summary);
      reveal(root, { ".summary": true });
    }
  }

  /** @type {(name: string, games: PlayedGame[]) => unknown} */
  const review = (name, games) => task.run(t("doing-reviews"), (signal) => sumUp(name, games, signal));

  /** @type {(record: Blob, signal: AbortSignal) => Promise<void>} */
  async function read(record, signal) {
    const { games: records } = await api.readRecord(record, {}, signal);
    const faults = records.flatMap(({ error }, index) =>
      error ? [t("games-cut-short", { number: index + 1, fault: error })] : [],
    );
    const more = faults.length > MOST_FAULTS ? [t("games-all-cut-short", { count: faults.length })] : [];
    say(find(root, ".warnings"), [...faults.slice(0, MOST_FAULTS), ...more].join("\n"));
    players = byPlayer(records);
    player.replaceChildren(
      ...players.map(([name, { length }]) => html("option", {}, `${playerName(name)} (${length})`)),
    );
    reveal(root, { ".player-field": players.length });
    if (players.length) await sumUp(...players[0], signal);
  }

  function listPlayed() {
    const played = playedGames();
    find(root, ".played").replaceChildren(...played.map(playedRow));
    reveal(root, { ".none": !played.length });
    enable(root, { "sum-up": ownGames().length > 0 });
  }

  showTabs(root, "games");
  listPlayed();
  backupTools(find(root, ".own"), signal, listPlayed);
  file.addEventListener("change", () => {
    const record = file.files?.[0];
    if (record) task.run(t("doing-reviews"), (signal) => read(record, signal));
    file.value = "";
  });
  player.addEventListener("change", () => review(...players[player.selectedIndex]));
  bind(root, {
    "sum-up": () => review(t("you"), ownGames()),
    train: () =>
      task.run(t("doing-keep-mistakes"), async (signal) => {
        await keepMistakes(summary?.mistakes ?? []);
        if (!signal.aborted) follow(link("train", { course: "mistakes" }));
      }),
  });
}
