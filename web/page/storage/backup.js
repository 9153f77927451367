// Export and import. The file is the progress as the terminal keeps it, with the page's other work in further fields.

/** @import { Match, Question } from "../types.js" */

import { addStudies, keptStudies } from "../analyse/shelf.js";
import * as api from "../api.js";
import { t } from "../language.js";
import { downloadFile } from "../links.js";
import { catchUp, keysFrom, recall, remember, saved } from "../storage.js";
import { addPlayed, learnFromPlayed, playedGames, unlearnPlayed } from "../train/played.js";
import { addResults, mergeProgress, progress, today, update, waitingResults } from "../train/progress.js";
import { isMatch, isObject, isPlayedGame, isResult, isStudy, isUnfinished } from "./shapes.js";

/** @type {(error: unknown) => undefined} */
function unlessFromApi(error) {
  if (!(error instanceof api.ApiError)) throw error;
}

/** @type {() => Match | undefined} */
const currentMatch = () => recall("match", undefined);

/** @param {AbortSignal} signal */
export async function exportAll(signal) {
  await catchUp();
  // Without the server, the file has the games and results, and they are counted after an import.
  await update()
    .then(() => learnFromPlayed(signal))
    .catch(unlessFromApi);
  const own = progress() ?? (await api.progress({ today: today() }).catch(unlessFromApi))?.progress;
  const work = {
    results: waitingResults(),
    games: playedGames(),
    studies: keptStudies(),
    match: currentMatch(),
    unfinished: unfinishedGames(),
    // Last, since reading the others may set something aside.
    unread: Object.fromEntries(keysFrom("unread.").map((key) => [key, recall(key, "")])),
  };
  downloadFile("merels-progress.json", "application/json", JSON.stringify({ ...own, ...work }, null, 2));
}

/** The games that were left for another under Play.
 * @type {() => { match: Match, time: number }[]} */
const unfinishedGames = () => recall("unfinished", []);

/** @type {(game: { question: Question, side: string }) => string} */
const movesAndSide = ({ question, side }) => JSON.stringify([question.men, question.moves, side]);

/**
 * Adds a file's unfinished games, and says how many were new. The one that was being played goes under Play, unless
 * a game has begun there.
 * @param {Match | undefined} match
 * @param {{ match: Match, time: number }[]} unfinished
 */
function addUnfinished(match, unfinished) {
  const own = currentMatch();
  const known = new Set([own, ...unfinishedGames().map((kept) => kept.match)].map((each) => JSON.stringify(each)));
  const fresh = unfinished.filter((kept) => !known.has(JSON.stringify(kept.match)));
  const isOver = match && playedGames().some((game) => movesAndSide(game) === movesAndSide(match));
  const isNew = match?.question.moves?.length && !isOver && !known.has(JSON.stringify(match));
  const count = fresh.length + (isNew ? 1 : 0);
  if (isNew && own?.question.moves?.length) fresh.unshift({ match, time: Date.now() });
  else if (isNew) remember("match", match);
  if (fresh.length) remember("unfinished", [...fresh, ...unfinishedGames()]);
  return count;
}

/**
 * Adds the work in a file to this browser's, and says what came of it.
 * @param {Blob} file
 */
export async function importAll(file) {
  const content = await new Response(file).json().catch(() => undefined);
  const {
    results = [],
    games = [],
    studies = [],
    unfinished = [],
    match,
    ...imported
  } = isObject(content) ? content : {};
  delete imported.unread;
  if (![results, games, studies, unfinished].every(Array.isArray) || !(imported.version || content?.games)) {
    throw new api.ApiError(400, t("import-unread"));
  }
  /** @type {string[]} */
  const faults = [];
  /** @type {(items: any[], kind: string, isSound: (item: any) => boolean) => any[]} */
  const sound = (items, kind, isSound) =>
    items.filter((item, index) => {
      if (!isSound(item)) faults.push(t("import-item", { kind, number: index + 1 }));
      return isSound(item);
    });

  await catchUp();
  let outcome = "absent";
  try {
    if (imported.version) outcome = await mergeProgress(imported, unlearnPlayed);
  } catch (error) {
    if (!(error instanceof api.ApiError) || error.mayPass) throw error;
    faults.push(t("import-progress", { cause: error.reason }));
  }
  if (outcome !== "declined") {
    addResults(sound(results, "result", (item) => typeof item?.id === "string" && isResult(item)));
  }
  // The mistakes of a game that was learned from are in the file's progress, and nowhere else.
  const played = sound(games, "game", isPlayedGame);
  let newGames = addPlayed(outcome === "absent" ? played.map((game) => ({ ...game, isLearned: false })) : played);
  const [current] = sound(match ? [match] : [], "match", isMatch);
  newGames += addUnfinished(current, sound(unfinished, "unfinished", isUnfinished));
  const newStudies = addStudies(sound(studies, "study", (item) => typeof item?.id === "string" && isStudy(item.study)));

  const report = [t("import-done", { progress: outcome, games: newGames, studies: newStudies })];
  if (faults.length) report.push(t("import-left-out", { items: faults.join(", ") }));
  if (!(await saved())) report.push(t("import-unsaved"));
  return report.join(" ");
}
