// Finds the study that a link means. A damaged link gives as much of its game as is legal, and says so.

/** @import { Game, Question } from "../types.js" */

import { ApiError, replay } from "../api.js";
import { t } from "../language.js";
import { movesIn, questionIn, tagsIn } from "../links.js";
import { isSameGame } from "../rules.js";
import { keptStudy } from "./shelf.js";
import { Study } from "./study.js";

/** The game, or why the server will never take it.
 * @type {(question: Question, signal: AbortSignal) => Promise<Game | ApiError>} */
export const tryReplay = (question, signal) =>
  replay({ play_on: true, ...question }, signal).catch((error) => {
    if (error instanceof ApiError && !error.mayPass) return error;
    throw error;
  });

/**
 * The game up to its first bad move. It has no game if the rules or the start are bad.
 * @type {(question: Question, signal: AbortSignal) => Promise<{ game?: Game, fault?: string }>}
 */
async function legalPart({ moves = [], ...origin }, signal) {
  const whole = await tryReplay({ ...origin, moves }, signal);
  if (!(whole instanceof ApiError)) return { game: whole };
  // A binary search, between a count of moves that is known to be legal and one that is not.
  let game;
  let good = -1;
  let bad = moves.length;
  while (bad - good > 1) {
    const count = Math.floor((good + bad) / 2);
    const reply = await tryReplay({ ...origin, moves: moves.slice(0, count) }, signal);
    if (reply instanceof ApiError) {
      bad = count;
    } else {
      good = count;
      game = reply;
    }
  }
  return { game, fault: whole.reason };
}

/** @type {(params: URLSearchParams, name: string) => number} */
const countIn = (params, name) => (/^\d+$/.test(params.get(name) ?? "") ? Number(params.get(name)) : Infinity);

/** The moves of the link's side line, from the start of the game.
 * @type {(params: URLSearchParams, game: string[]) => string[]} */
const lineIn = (params, game) =>
  params.get("side") ? [...game.slice(0, countIn(params, "fork")), ...movesIn(params, "side")] : game;

/** The kept study that the link names, unless the link has been edited into another game.
 * @type {(params: URLSearchParams) => Study | undefined} */
function fromStore(params) {
  const id = params.get("study") ?? "";
  const record = keptStudy(id);
  if (!record) return undefined;
  const study = new Study(record, id);
  if (params.size === 1) return study;
  const { moves = [], ...origin } = questionIn(params);
  if (!isSameGame(origin, record.question) || study.tree.follow(moves).ply < moves.length) return undefined;
  study.current = study.tree.follow(lineIn(params, moves).slice(0, countIn(params, "ply")));
  return study;
}

/** @type {(params: URLSearchParams, signal: AbortSignal) => Promise<Study>} */
async function fromLink(params, signal) {
  const asked = questionIn(params);
  const { game, fault } = await legalPart(asked, signal);
  if (!game) {
    const warnings = [t("analysis-damaged-link", { fault })];
    return new Study({ question: { ...(await replay({}, signal)).rules, moves: [] }, warnings });
  }
  const question = { ...game.rules, position: asked.position && game.start, moves: game.moves };
  const side = params.get("side") ? await legalPart({ ...question, moves: lineIn(params, game.moves) }, signal) : {};
  const warnings = [...(game.warnings ?? [])];
  if (side.fault && !fault) warnings.push(t("analysis-damaged-line", { fault: side.fault }));
  const tags = { ...tagsIn(params), ...(fault && { Unread: `from ${fault}` }) };
  const text = `${game.start}\n${asked.moves?.join(" ")}`;
  const source = fault ? { text, rules: game.rules, index: 0 } : undefined;
  const study = new Study({ question, tags, warnings, source });
  if (fault) study.keep();
  else if (side.game) {
    study.current = study.tree.root;
    study.play(side.game.moves, false);
  }
  study.step(Math.min(0, countIn(params, "ply") - study.current.ply));
  return study;
}

/** @type {(params: URLSearchParams, signal: AbortSignal) => Promise<Study>} */
export const openStudy = async (params, signal) => fromStore(params) ?? fromLink(params, signal);
