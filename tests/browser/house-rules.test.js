import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  click,
  moves,
  paste,
  playAll,
  plies,
  point,
  position,
  settled,
  start,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer();

/** A game of two players, which goes on from a link's position. */
async function playFrom(t, query) {
  const page = await visit(t, `${server.url}/#/analyse?${new URLSearchParams(query)}`);
  await settled(page);
  await page.getByRole("link", { name: "Play from here" }).click();
  await page.getByRole("radio", { name: "Two players" }).check();
  await start(page);
  return page;
}

test("a banned swing is shown, refused with its reason, and allowed a turn later", async (t) => {
  const page = await playFrom(t, { rules: "morabaraba", position: "WWW/W.W/.../....../BB./B.B/B.. w 0 0" });
  await playAll(page, "d7-d6xd3 a1-a4");
  assert.match(await position(page), / ban:d6-d7$/);
  assert.equal(await page.locator(".table .ban").count(), 1);
  await click(page, "d6-d7");
  await status(page, "The man on d6 has just left the mill on d7, and may not swing straight back.");
  await assertAccessible(page);

  await page.reload();
  await status(page, "but not straight back from d6 to d7");
  await playAll(page, "a7-d7 a4-b4 d7-a7 b4-a4 d6-d7xa4");
  assert.match(await position(page), / ban:d7-d6$/);
});

test("a link carries a ban, which changes the moves that are valued", async (t) => {
  const query = { men: 6, swing_back: "banned", position: "W.W/WWW/B..B/.../.BB w 0 0 ban:c4-c5" };
  const page = await visit(t, `${server.url}/#/analyse?${new URLSearchParams(query)}`);
  await settled(page);
  assert.equal(await position(page), query.position);
  const ranking = await page.locator(".ranked").textContent();
  assert.match(ranking, /a5-c5/);
  assert.doesNotMatch(ranking, /c4-c5/);
});

test("Morabaraba's short clock begins with the capture that leaves three men, and draws", async (t) => {
  const page = await playFrom(t, { rules: "sanmill-morabaraba", position: "WW./..W/.../...B.W/.../B.B/..B w 0 0 50" });
  await playAll(page, "g4-g7xe4 b2-c3");
  await status(page, "Drawn in 9 plies unless a man is taken.");
  await playAll(page, "a7-a4 c3-d3 a4-a1 d3-c4 a1-d1 c4-b4 d1-d2 b4-c5 d2-d3");
  await status(page, /Draw.*or 10 with three men, have passed/s);
});

test("a double capture is picked man by man, and is one ply", async (t) => {
  const page = await playFrom(t, { double_mills: "each", position: ".WW/.../.../W...../.../BB./WBB w 5 5" });
  await point(page, "a7").click();
  await status(page, "Two mills! Take a black man for each.");
  await point(page, "d2").click();
  await status(page, "Take another black man.");
  await point(page, "b2").click();
  await plies(page, 1);
  assert.match((await moves(page))[0], /^a7x(b2xd2|d2xb2)$/);
  assert.equal(await position(page), "WWW/.../.../W...../.../.../WBB b 4 5");
});

test("a record under a rule that merels lacks has its moves and no values, even after a reload", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?men=6`);
  await paste(page, "PiecesCount = 6\nOneTimeUseMill = true\n1. a1 b2 2. c1 c2");
  await status(page, /No values.*OneTimeUseMill/s);
  await page.reload();
  await status(page, /No values.*OneTimeUseMill/s);
  assert.deepEqual(await moves(page), ["a1", "b2", "c1", "c2"]);
});
