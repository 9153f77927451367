// A server that is slow or fails, and a user who clicks twice.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  click,
  fail,
  failure,
  hasFocus,
  hold,
  moves,
  newGame,
  paste,
  PHONE,
  playAll,
  plies,
  point,
  position,
  press,
  settled,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer();
const unsent = (page) => page.locator(".man.unsent:not(.leaving)");

async function tryAgain(page, mend) {
  await mend();
  await press(page, "Try again");
}

test("a move made while the server is down looks unmade, and is kept", async (t) => {
  const page = await visit(t, server.url);
  await status(page, "Your move");
  await server.kill();
  await click(page, "d2");
  await failure(page, "cannot be reached");
  await status(page, "The move d2 is kept, but not yet made");
  assert.equal(await unsent(page).count(), 1);
  await assertAccessible(page);
  await tryAgain(page, server.start);
  await plies(page, 2);
  assert.equal((await moves(page))[0], "d2");
  assert.equal(await unsent(page).count(), 0);
  assert.ok(await hasFocus(page));
});

for (const [manner, disturb, sign] of [
  ["fails", fail, "Sending the move failed"],
  ["is slow", hold, "Sending the move…"],
]) {
  test(`when the server ${manner}, Undo takes back the unsent move and no more`, async (t) => {
    const page = await visit(t, server.url);
    await status(page, "Your move");
    await click(page, "d2");
    await plies(page, 2);
    const played = await moves(page);
    const before = await position(page);
    const mend = await disturb(page, "**/api/replay");
    await click(page, played[1] === "a1" ? "g7" : "a1");
    await page.getByText(sign).waitFor();
    await press(page, "Undo");
    await status(page, "Your move");
    assert.equal(await unsent(page).count(), 0);
    await mend();
    await page.reload();
    await status(page, "Your move");
    assert.deepEqual([await moves(page), await position(page)], [played, before]);
  });
}

test("the computer's move, a hint and a download can each be tried again", async (t) => {
  const page = await visit(t, server.url);
  await status(page, "Your move");
  for (const { route, act, done } of [
    { route: "move", act: () => click(page, "d2"), done: () => plies(page, 2) },
    { route: "hint", act: () => press(page, "Hint"), done: () => status(page, "Try ") },
    { route: "pgn", act: () => press(page, "Download PGN"), done: () => page.waitForEvent("download") },
  ]) {
    const mend = await fail(page, `**/api/${route}`, 503);
    await act();
    await failure(page, "The server is busy");
    await Promise.all([done(), tryAgain(page, mend)]);
  }
});

test("Analyse goes on after any request fails, and keeps the move that it failed on", async (t) => {
  const page = await visit(t, `${server.url}/#/learn`);
  await page.locator(".lesson").first().waitFor();
  let mend = await fail(page, "**/api/replay");
  await page.goto(`${server.url}/#/analyse?men=6&moves=a5`);
  await failure(page, "Opening the game failed");
  await tryAgain(page, mend);
  await settled(page);

  for (const [route, act] of [
    ["replay", () => click(page, "c4")],
    ["analyze", () => click(page, "e1")],
    ["review", () => press(page, "Review")],
  ]) {
    mend = await fail(page, `**/api/${route}`);
    await act();
    await failure(page, "cannot be reached");
    await tryAgain(page, mend);
    await settled(page);
    assert.ok(await hasFocus(page));
  }
  await page.locator(".chart svg").waitFor();
  assert.equal(await position(page), "W../.B./..../.../..W b 4 5");

  mend = await fail(page, "**/api/record*");
  await paste(page, "1. d2 d6");
  await failure(page, "Reading the record failed");
  await tryAgain(page, mend);
  await plies(page, 2);
});

test("a move that Analyse is still sending outlasts a reload", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?moves=d2`);
  await settled(page);
  const release = await hold(page, "**/api/replay");
  await click(page, "d6");
  await click(page, "f4");
  await page.getByText("Looking up the position…").waitFor();
  await page.reload();
  release();
  await settled(page);
  assert.deepEqual(await moves(page), ["d2", "d6"]);
});

test("the page and its lessons say that they failed to load, and load when tried again", async (t) => {
  const page = await visit(t, `${server.url}/#/learn`);
  for (const pattern of ["**/api/info", "**/lessons.json", "**/api/replay"]) {
    const mend = await fail(page, pattern);
    await page.reload();
    await failure(page, "cannot be reached");
    await tryAgain(page, mend);
    await page.locator(".lesson").first().waitFor();
    assert.equal(await page.locator(".lesson").count(), 5);
  }
});

test("a ranked move is played once, however it is clicked twice", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?men=6&moves=a5+c4`);
  await settled(page);
  const row = page.locator(".ranked button").first();
  const release = await hold(page, "**/api/analyze");
  const move = await row.getAttribute("data-move");
  const before = await position(page);
  await row.click();
  await page.locator(`.table:not([data-position="${before}"])`).waitFor();
  await row.click();
  release();
  await settled(page);
  assert.deepEqual(await moves(page), ["a5", "c4", move]);

  // Here the next list has come before the double click's second half.
  await row.dispatchEvent("click", { detail: 2 });
  assert.deepEqual(await moves(page), ["a5", "c4", move]);
  assert.ok(page.url().endsWith(`moves=a5+c4+${move}`), page.url());
});

test("a double click or tap on a captured man places nobody there", async (t) => {
  const page = await visit(t, server.url, PHONE);
  await newGame(page, "Two players");
  await playAll(page, "a7 a1 d7 d1");
  await point(page, "g7").dblclick();
  await status(page, "Take a black man");
  await click(page, "a1");
  await plies(page, 5);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  // Safari counts no taps, so these two differ from single ones only in their time.
  await playAll(page, "b2 a4 d2 g4");
  await click(page, "f2");
  await point(page, "a4").evaluate(async (button) => {
    const tap = (timeStamp) => {
      const down = new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true });
      button.dispatchEvent(Object.defineProperty(down, "timeStamp", { value: timeStamp }));
      button.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true }));
    };
    tap(1000);
    while (!button.ariaLabel.includes("empty") || !button.matches(".targets")) await new Promise(requestAnimationFrame);
    tap(1150);
  });
  await playAll(page, "e5");
  assert.deepEqual((await moves(page)).slice(4), ["g7xa1", "b2", "a4", "d2", "g4", "f2xa4", "e5"]);
});
