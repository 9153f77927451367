// Graded draws, the review's remarks, the twelve levels, the lessons and a player's own lines.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LOST, visitWith } from "./storage-support.js";
import {
  assertAccessible,
  click,
  PHONE,
  playAll,
  position,
  press,
  settled,
  start,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer("--men", "6");
const at = (fragment) => `${server.url}/#/${fragment}`;

test("the board and the list show each draw's grade", async (t) => {
  const page = await visit(t, at("analyse?men=6&moves=b3+b2+c2+d2"));
  await settled(page);
  const { listing } = await server.post("analyze", { moves: "b3 b2 c2 d2" });
  const graded = listing.filter(({ kind }) => kind);
  assert.ok(new Set(graded.map(({ kind }) => kind)).size > 1);
  for (const { move, kind, risk } of graded) {
    await page.locator(`.table .badge.${kind}[data-to=${move}]`).waitFor();
    const row = await page.locator(`.ranked [data-move=${move}]`).textContent();
    assert.ok(row.includes(`${kind}: risk ${Math.round(100 * risk)}%`), row);
  }
  await assertAccessible(page);
});

test("a review ends with each side's accuracy", async (t) => {
  const query = new URLSearchParams({ men: 6, moves: "a1 b2 c1 c2 e1xb2 b2", review: true });
  const page = await visit(t, at(`analyse?${query}`));
  await page.locator(".conclusion", { hasText: /White: 66% accurate.*Black: 33% accurate/s }).waitFor();
});

test("a missed win is shown under the name of the better move", async (t) => {
  const page = await visit(t, at("analyse?position=.../.BW/.W../.../.B. w 4 4"));
  await press(page, "Why not a5?");
  await page.getByRole("button", { name: "Better: b2", pressed: true }).waitFor();
  assert.equal(await page.locator(".why .line button").first().textContent(), "b2");
  await press(page, "After a5");
  await page.getByRole("button", { name: "After a5", pressed: true }).waitFor();
  assert.equal(await page.locator(".why .line button").first().textContent(), "a5");
});

test("the games that were played suggest one of twelve levels", async (t) => {
  const won = { ...LOST, side: "black", tags: { White: "Computer (level 3)", Black: "You", Result: "0-1" } };
  const page = await visitWith(t, at("play"), { played: [won] });
  await press(page, "New game");
  assert.equal(await page.locator("[name=level]").count(), 12);
  await page.getByText("Your rating is 800.").waitFor();
  await page.getByRole("radio", { name: "7", exact: true }).check();
  await press(page, "Try Easy");
  assert.ok(await page.getByRole("radio", { name: "Easy" }).isChecked());
  await assertAccessible(page);
  await page.getByRole("radio", { name: "7", exact: true }).check();
  await start(page);
  await page.getByText("Computer (level 7)").waitFor();
});

test("a lesson has its method, a hint in steps, and leads on to the next", async (t) => {
  const page = await visit(t, at("train?course=lessons"), PHONE);
  await page.getByText("Three of your men on one line are a mill").waitFor();
  for (const step of ["Close a mill", "Look along the line", "Play "]) {
    await press(page, "Hint");
    await status(page, step);
  }
  await assertAccessible(page);
  for (let solved = 0; solved < 3; solved++) {
    const last = await position(page);
    await press(page, "Next");
    await page.locator(`.table:not([data-position="${last}"]) .board:not([data-actor=''])`).waitFor();
    const { legal } = await server.post("replay", { men: 9, position: await position(page) });
    await click(
      page,
      legal.find((move) => move.includes("x")),
    );
    await status(page, "That is a mill.");
  }
  await page.getByText("1 of 17 passed").waitFor();
  await press(page, "Next");
  await page.getByText("Lesson 2: Block a mill").waitFor();
});

test("a line is added on the board or from a file, drilled and removed", async (t) => {
  const page = await visit(t, at("book?side=white"));
  await status(page, "The book plays");
  await playAll(page, "c4 c2 d3");
  await press(page, "Add this line");
  await page.getByText("1 new line.").waitFor();
  const buffer = Buffer.from("\ufeff1. c4 d3 2. c2 (2. c5 b4 3. c1 d2 4. a1 b2 5. a3) *", "utf16le");
  await page.locator("[name=lines]").setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer });
  await page.getByText(/1 new line\. The line .* is left out/).waitFor();
  await assertAccessible(page);
  await press(page, "Remove c4 d3 c2");

  await page.getByRole("link", { name: "Drill your lines (1 due)" }).click();
  await status(page, "Your move");
  await click(page, "c4");
  await status(page, "Black plays c2.");
  await click(page, "b3");
  await status(page, "your line goes on with d3");
});
