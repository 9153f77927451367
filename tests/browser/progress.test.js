// The trainer loses no result and no exercise, and offers only what it has.

import assert from "node:assert/strict";
import { test } from "node:test";
import { exported, figure, PROGRESS, visitWith } from "./storage-support.js";
import {
  click,
  DESK,
  fail,
  failure,
  hold,
  isInSight,
  openTab,
  PHONE,
  position,
  press,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer("--men", "6");
const at = (fragment) => `${server.url}/#/${fragment}`;
const ranked = async (page) => (await server.post("analyze", { position: await position(page) })).moves;
const ENDING = "train?course=endings&ending=5v4&goal=win&seed=6";
const CARD = { ...PROGRESS.mistakes[0], streak: 2, due: 1 };

/** A position after four placements. */
function positionNumber(number) {
  const points = Array(16).fill(".");
  for (const man of "WWBB") {
    const free = [...points.keys()].filter((point) => points[point] === ".");
    points[free[number % free.length]] = man;
    number = Math.floor(number / free.length);
  }
  return `${points.join("").replace(/(...)(...)(....)(...)/, "$1/$2/$3/$4/")} w 4 4`;
}

async function takeHint(page) {
  await status(page, "Your move");
  await press(page, "Hint");
  await status(page, "Hint tells you more.");
}

test("results that could not be saved outlast Next and a reload", async (t) => {
  const page = await visit(t, at(ENDING));
  await figure(page, "Endings", "0 of 0");
  await status(page, "Your move");
  const mend = await fail(page, "**/api/progress", 503);
  await takeHint(page);
  await failure(page, "Saving your progress failed");
  await press(page, "Next");
  await takeHint(page);
  await mend();
  await page.reload();
  await figure(page, "Endings", "0 of 2");
});

test("a result whose reply is late does not overwrite another tab's", async (t) => {
  const page = await visit(t, at(ENDING));
  const tab = await openTab(page, at("train?seed=1"), { asleep: true });
  await figure(page, "Endings", "0 of 0");
  await figure(tab, "Puzzles", "0 of 0");
  const release = await hold(page, "**/api/progress");
  await Promise.all([page.waitForRequest("**/api/progress"), takeHint(page)]);
  await takeHint(tab);
  await figure(tab, "Puzzles", "0 of 1");
  release();
  await figure(page, "Endings", "0 of 1");
  await figure(page, "Puzzles", "0 of 1");
});

test("Next on an untried mistake brings another, and keeps its streak", async (t) => {
  const other = { ...CARD, position: "W../.../..../.../... b 5 6", played: "c1", due: 2 };
  const page = await visitWith(t, at("train?course=mistakes"), { progress: { ...PROGRESS, mistakes: [CARD, other] } });
  await page.getByText("You played e1 here.").waitFor();
  await press(page, "Next");
  await page.getByText("You played c1 here.").waitFor();
  const { mistakes } = JSON.parse(await exported(page));
  assert.deepEqual(
    mistakes.map(({ streak }) => streak),
    [2, 2],
  );
});

test("more mistakes than a request can hold are all kept and counted", async (t) => {
  const learned = Array.from({ length: 30_000 }, (_, index) => ({
    ...CARD,
    position: positionNumber(index),
    due: null,
  }));
  const byPosition = new Map([...learned, CARD].map((card) => [card.position, card]));
  const progress = { ...PROGRESS, mistakes: [...byPosition.values()] };
  assert.ok(JSON.stringify(progress).length > 1 << 20);
  const page = await visitWith(t, at("train?course=mistakes"), { progress });
  await figure(page, "Mistakes due", 1);
  await page.getByText("You played e1 here.").waitFor();
  await click(page, "d4");
  await figure(page, "Mistakes due", 0);
  assert.equal(JSON.parse(await exported(page)).mistakes.length, byPosition.size);
});

test("a reload or Back returns to the exercise where it stood, and it counts once", async (t) => {
  const page = await visit(t, at(ENDING));
  await status(page, "Your move");
  await press(page, "Next");
  await takeHint(page);
  await click(page, (await ranked(page))[0].move);
  await status(page, "Right");
  const reached = await position(page);

  await page.getByRole("link", { name: "Analyse this position" }).click();
  await page.locator(".analyse").waitFor();
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await status(page, "Right");
    assert.equal(await position(page), reached);
  }
  await press(page, "Hint");
  await status(page, "Hint tells you more.");
  assert.deepEqual(JSON.parse(await exported(page)).tallies, { "5v4 win": { tried: 1, solved: 0 } });
});

test("a link with bad rules says so, and leaves no trace", async (t) => {
  const page = await visit(t, at("train?men=6&flying=true&seed=1"));
  await status(page, "Your move");
  for (const screen of ["train?men=13&seed=1", "book?men=6&board=7"]) {
    await page.goto(at(screen));
    await page.getByText("The link's rules are left out").waitFor();
    await status(page, /Your move|The book plays/);
    await page.goto(at("train?seed=1"));
    await page.reload();
    await status(page, "Your move");
    assert.equal(await page.locator(".rules").textContent(), "Six men, with flying");
  }
});

test("a progress that cannot be read stops no training, and is kept when the player starts afresh", async (t) => {
  const page = await visitWith(t, at(ENDING), { progress: { ...PROGRESS, version: 2 } });
  await failure(page, "needs a newer merels");
  await takeHint(page);
  await press(page, "Set it aside and start afresh");
  await figure(page, "Endings", "0 of 1");
  const { unread } = JSON.parse(await exported(page));
  assert.equal(JSON.parse(Object.values(unread)[0]).rating, 969);
});

test("the daily puzzle turns at the player's midnight, warns of a hint, and says when it is done", async (t) => {
  // Day 20,000 is 4 October 2024. At 22:00 in Los Angeles, UTC has the next day.
  const progress = { ...PROGRESS, daily: { day: 19_999, streak: 3 } };
  const page = await visitWith(t, at("learn"), { progress }, { ...DESK, timezoneId: "America/Los_Angeles" });
  await page.clock.setFixedTime("2024-10-04T22:00:00-07:00");
  await page.goto(at("train?course=daily"));
  await figure(page, "Daily streak", 3);
  await status(page, "Your move");
  const questions = [];
  page.on("dialog", (dialog) => questions.push(dialog.message()) && dialog.dismiss());
  await press(page, "Hint");
  assert.deepEqual(questions, ["A hint counts as a miss, and ends your streak of 3 days. Show it?"]);

  const { exercise } = await server.post("exercise", { course: "daily", today: 20_000 });
  for (const move of exercise.solution.filter((_, ply) => ply % 2 === 0)) {
    await page.locator(".table .board:not([data-actor=''])").waitFor();
    await click(page, move);
  }
  await status(page, "Today's puzzle is done, and your streak is 4 days.");
  await page.goto(at("learn"));
  // Coming back before the screen has gone would only take up the solved exercise again.
  await page.getByText("Today's puzzle is done").waitFor({ state: "detached" });
  await page.goto(at("train?course=daily"));
  await status(page, "Done for today");

  await page.clock.setFixedTime("2024-10-05T00:01:00-07:00");
  await page.reload();
  await figure(page, "Daily streak", 4);
  await status(page, "Your move");
});

test("the form offers no ending or goal that has no position", async (t) => {
  const page = await visit(t, at("train?course=endings&goal=draw"));
  await status(page, "Your move");
  await page.getByText("Choose what to train").click();
  await page.getByLabel("Your men v theirs").selectOption("6v4");
  await page.getByText("The coach finds no 6v4 in which to hold the draw.").waitFor();
  assert.deepEqual(await page.locator(".wishes option:disabled").allTextContents(), ["7v4", "7v3", "Hold the draw"]);
  await press(page, "Start");
  await page.getByText("Ending, 6v4").waitFor();
});

test("on a small phone the board, the coach's words and the buttons are all in sight", async (t) => {
  const page = await visit(t, at(ENDING), { ...PHONE, viewport: { width: 390, height: 720 } });
  await status(page, "Your move");
  await click(page, (await ranked(page)).find(({ value }) => value === "draw").move);
  await status(page, "That only draws.");
  assert.equal(await page.evaluate(() => scrollY), 0);
  for (const part of [".table .board", ".status", "[data-do=why]", "[data-do=retry]", "[data-do=next]"]) {
    assert.ok(await isInSight(page.locator(part)), part);
  }
});
