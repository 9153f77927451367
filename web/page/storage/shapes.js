// What a stored or imported value must look like, so that no screen trips over it. Further fields are allowed, and the
// server judges the moves.

/** @typedef {(value: any) => boolean} Shape */

/** @type {Shape} */
const isText = (value) => typeof value === "string";
/** @type {Shape} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(shape: Shape) => Shape} */
const maybe = (shape) => (value) => value === undefined || shape(value);
/** @type {(shape: Shape) => Shape} */
const listOf = (shape) => (value) => Array.isArray(value) && value.every(shape);
/** @type {(fields: Record<string, Shape>) => Shape} */
const having = (fields) => (value) =>
  isObject(value) && Object.entries(fields).every(([name, shape]) => shape(value[name]));

/** @type {Shape} */
const isMen = (value) => Number.isInteger(value) && value >= 3 && value <= 12;
/** @type {Shape} */
const isSide = (value) => ["white", "black", "both"].includes(value);
/** @type {Shape} */
const isTags = (value) => isObject(value) && Object.values(value).every(isText);
/** @type {Shape} */
const isTime = (value) => Number.isInteger(value) && !Number.isNaN(new Date(value).getTime());
const maybeTexts = maybe(listOf(isText));
const isQuestion = having({ men: isMen, black_men: maybe(isMen), position: maybe(isText), moves: maybeTexts });

const isRecord = having({
  question: isQuestion,
  tags: maybe(isTags),
  warnings: maybeTexts,
  endings: maybe(listOf(having({ moves: listOf(isText), tags: isTags }))),
});

/** Whether the notes of a line fit its moves.
 * @type {(notes: any, moves?: string[]) => boolean} */
function isAnnotated(notes, moves = []) {
  /** @type {Shape} */
  const isPly = (ply) => Number.isInteger(ply) && ply >= 1 && ply <= moves.length + 1;
  /** @type {Shape} */
  const isVariation = (line) => having({ ply: isPly, moves: maybeTexts })(line) && isAnnotated(line, line.moves);
  const glyphs = maybe(listOf(Array.isArray));
  return having({ comments: maybeTexts, glyphs, variations: maybe(listOf(isVariation)) })(notes);
}

/** @type {Shape} */
export const isStudy = (value) => isRecord(value) && isAnnotated(value, value.question.moves);
/** @type {Shape} */
const isCount = (value) => Number.isInteger(value) && value >= 0;
const isGameTime = having({ seconds: isCount, increment: isCount, white_ms: isCount, black_ms: isCount });
/** @type {Shape} */
const isSitting = (value) =>
  having({ codes: listOf(isText), place: isCount, solved: listOf(isCount) })(value) && value.place < value.codes.length;
const maybePlies = maybe(listOf(Number.isInteger));
export const isMatch = having({
  question: isQuestion,
  side: isSide,
  level: isText,
  undone: maybeTexts,
  byHard: maybePlies,
  time: maybe(isGameTime),
});
export const isUnfinished = having({ match: isMatch, time: isTime });
export const isPlayedGame = having({
  id: maybe(isText),
  question: isQuestion,
  side: isSide,
  tags: isTags,
  time: maybe(isTime),
});
export const isResult = having({ today: Number.isInteger, exercise: isObject });

/** By a key's first word.
 * @type {Map<string, Shape>} */
const SHAPES = new Map([
  ["analysis", isText],
  ["game", isPlayedGame],
  ["language", isText],
  ["match", isMatch],
  ["name", isText],
  ["progress", isObject],
  ["result", isResult],
  ["set", isSitting],
  ["study", isStudy],
]);

/** Of the items of each list.
 * @type {Map<string, Shape>} */
const ITEM_SHAPES = new Map([
  ["played", isPlayedGame],
  ["seats", having({ id: isText, token: isText })],
  ["studies", having({ id: isText })],
  ["unfinished", isUnfinished],
]);

/** The value itself if it is sound. Otherwise the sound items of a list, or nothing.
 * @type {(key: string, value: unknown) => unknown} */
export function soundPart(key, value) {
  const isItem = ITEM_SHAPES.get(key);
  if (isItem) {
    if (!Array.isArray(value)) return undefined;
    return value.every(isItem) ? value : value.filter(isItem);
  }
  const isSound = SHAPES.get(key.split(".")[0]);
  return !isSound || isSound(value) ? value : undefined;
}
