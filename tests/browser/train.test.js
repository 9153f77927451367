// The coach: puzzles, drills, progress, explanations, the book and a player's games.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { rankedBy, solveBy } from "./train-support.js";
import { assertAccessible, click, PHONE, position, press, startServer, status, visit } from "./support.js";

const server = await startServer("--men", "6");
const OPEN_MILL = ".W./BB./..../.../.W. w 4 4";

const figure = (page, name, value) => page.locator(".standing dl div", { hasText: `${name}${value}` }).waitFor();
const ranked = (page) => rankedBy(server, page);
const solve = (page) => solveBy(server, page);

test("a puzzle is solved, and the progress outlasts a reload and goes to a file and back", async (t) => {
  const page = await visit(t, `${server.url}/#/train?seed=1&theme=combination`, PHONE);
  await status(page, "Your move");
  await solve(page);
  await status(page, "Combination");
  await figure(page, "Puzzles", "1 of 1");
  await assertAccessible(page);

  await page.reload();
  await figure(page, "Puzzles", "1 of 1");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Export")]);
  const buffer = await readFile(await file.path());
  assert.ok(JSON.parse(buffer).rating > 1000);
  await page.evaluate(() => localStorage.clear());
  await page.locator("[name=import]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await page.waitForFunction(() => localStorage.getItem("merels.1.progress")?.includes('"solved":1'));
});

test("a slip in an ending is caught, explained and retried, and only the first try counts", async (t) => {
  const page = await visit(t, `${server.url}/#/train?course=endings&ending=5v4&goal=win&seed=6`);
  await status(page, "Your move");
  const start = await position(page);
  const slip = (await ranked(page)).find(({ value }) => value === "draw").move;
  await click(page, slip);
  await status(page, "That only draws.");
  await press(page, "Why?");
  await page.getByRole("dialog").getByText(`${slip} only draws`).waitFor();
  await assertAccessible(page);
  await press(page, "Close");

  await press(page, "Retry");
  assert.equal(await position(page), start);
  await solve(page);
  await page.reload();
  await figure(page, "Endings", "0 of 1");
});

test("a losing move is explained under Analyse, at its turning point", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?position=${OPEN_MILL}`);
  await press(page, "Why not e1?");
  await page.getByRole("dialog").getByText("A mill left open").waitFor();
  assert.equal(await page.locator(".why .noted").count(), 1);
  await page.keyboard.press("ArrowRight");
  await page.getByText("Ply 2 of 26").waitFor();
});

test("the book joins mirror images, and its drill insists on its move", async (t) => {
  const page = await visit(t, `${server.url}/#/book?side=black`);
  await page.locator(".replies li").first().waitFor();
  assert.equal(await page.locator(".replies li").count(), 2);
  await page.locator(".replies button").first().click();
  await status(page, "The book plays");

  await page.getByRole("link", { name: "Drill Black's book" }).click();
  await status(page, "Your move");
  const { move, moves } = await server.post("book", { position: await position(page) });
  const other = moves.find((listed) => ![listed.move, ...listed.images].includes(move));
  await click(page, other.move);
  await status(page, other.by_rules.value === "draw" ? `the book plays ${move}` : "That loses.");
});

test("a finished game is listed and charted, and its mistake comes back", async (t) => {
  const page = await visit(t, server.url);
  const start = { men: 6, flying: false, position: OPEN_MILL };
  const { line } = await server.post("analyze", { ...start, moves: ["e1"] });
  const match = { question: { ...start, moves: ["e1", ...line] }, level: "easy", side: "white" };
  await page.evaluate((match) => localStorage.setItem("merels.1.match", JSON.stringify(match)), match);
  await page.reload();
  await status(page, "Black wins");

  await page.goto(`${server.url}/#/games`);
  assert.equal(await page.locator(".played li").count(), 1);
  await press(page, "Sum up my games");
  await page.locator(".kinds li", { hasText: "A mill left open1" }).waitFor();
  await assertAccessible(page);

  await page.getByRole("link", { name: "Mistakes" }).click();
  await page.getByText("You played e1 here.").waitFor();
  await click(page, "d4");
  await status(page, "Solved");
  await press(page, "Next");
  await page.getByText("the next comes back in 1 day").waitFor();
});
