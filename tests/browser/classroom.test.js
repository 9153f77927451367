// Links to exercises, a coach's sheet with its homework, and the puzzles of a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { PROGRAM } from "./programs.js";
import { assertAccessible, DESK, PHONE, position, press, startServer, status, visit } from "./support.js";
import { solveBy } from "./train-support.js";

const server = await startServer("--men", "6");
const WITH_CLIPBOARD = { ...DESK, permissions: ["clipboard-read", "clipboard-write"] };

const choose = (page, text) =>
  page
    .locator(".pack [name=file]")
    .setInputFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from(text) });

for (const course of ["puzzles", "daily", "endings", "openings", "lessons"]) {
  test(`the link of an exercise of the ${course} opens the same one in another browser`, async (t) => {
    const page = await visit(t, `${server.url}/#/train?course=${course}`, WITH_CLIPBOARD);
    await status(page, "Your move");
    await press(page, "Copy link");
    await page.getByText("The link is copied.").waitFor();
    const other = await visit(t, await page.evaluate(() => navigator.clipboard.readText()));
    await status(other, "Your move");
    assert.equal(await position(other), await position(page));
  });
}

test("a sheet prints six diagrams a page and then the solutions, and its link opens the same puzzles", async (t) => {
  const page = await visit(t, `${server.url}/#/class`);
  await page.getByLabel("How many").fill("7");
  await page.getByLabel("Difficulty").selectOption("2");
  await press(page, "Make a sheet");
  await page.locator(".sheet svg").nth(6).waitFor();
  await assertAccessible(page);
  const pdf = await page.pdf({ preferCSSPageSize: true });
  assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 3);

  const link = await page.getByLabel("The link for homework").inputValue();
  const codes = new URLSearchParams(link.split("?")[1]).getAll("exercise");
  const pupil = await visit(t, link, PHONE);
  for (const [place, code] of codes.entries()) {
    // Homework is done in several sittings.
    if (place === 3) await pupil.reload();
    await pupil.getByText(`Number ${place + 1} of 7`).waitFor();
    await status(pupil, "Your move");
    assert.equal(await position(pupil), code.split("_")[1]);
    if (place < 2) await solveBy(server, pupil);
    await press(pupil, "Next");
  }
  await pupil.getByText("You solved 2 of 7 at the first try").waitFor();
});

test("a file's puzzles are proved one by one, and a false one is left out with its fault", async (t) => {
  const env = { ...process.env, MERELS_TABLES: process.env.MERELS_TEST_TABLES ?? "none" };
  const words = ["puzzles", "--men", "6", "--count", "2", "--goal", "win", "--seed", "1", "--json"];
  const puzzles = JSON.parse(execFileSync(PROGRAM, words, { env }));
  puzzles[0].goal = "draw";
  const page = await visit(t, `${server.url}/#/class`);
  await choose(page, "1. d2 d6");
  await page.getByText("neither a puzzle pack of Sanmill's").waitFor();
  await choose(page, JSON.stringify(puzzles));
  await page.locator(".pack .start").click();
  await page.getByText("but the position is a win").waitFor();
  await press(page, "Next");
  await status(page, "Your move");
  assert.equal(await position(page), puzzles[1].position);
  await solveBy(server, page);
  await status(page, "Solved");
});
