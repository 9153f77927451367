import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  click,
  DESK,
  isInSight,
  moves,
  paste,
  PHONE,
  plies,
  position,
  press,
  settled,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer();
const RECORD = `[White "<b>Ann</b>"]
[Variant "Six Men's Morris"]

1. a5 {<i>a corner</i>} a1 2. c5 c1 3. e5xa1 *`;

test("a pasted record is reviewed, stepped through, left for a side line and shared", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse`);
  await paste(page, RECORD);
  await page.locator(".chart svg").waitFor();
  const review = await server.post("review", { men: 6, moves: "a5 a1 c5 c1 e5xa1" });
  const first = review.plies.findIndex(({ mistake }) => mistake);
  assert.equal(await page.locator(".mistakes .mistake").count(), review.plies.filter(({ mistake }) => mistake).length);
  assert.equal((await moves(page))[first], `${review.plies[first].move}?`);
  assert.equal(await page.locator(".near .name").textContent(), "<b>Ann</b>");

  await page.keyboard.press("Home");
  await press(page, "Forward");
  await page.getByText("<i>a corner</i>").waitFor();
  await click(page, "c2");
  await page.getByRole("button", { name: "1… c2" }).waitFor();
  await assertAccessible(page);
  const shared = await visit(t, page.url());
  await settled(shared);
  assert.equal(await position(shared), "W../.../..../.B./... w 5 5");

  await press(page, "Back to the game");
  await press(page, "Last position");
  await page.locator('[data-position="WWW/.../..../.../.B. b 3 4"]').waitFor();
});

test("every legal move is marked on the board in words as well as colour", async (t) => {
  const start = "WW./..W/W.../B.B/.BB w 0 0";
  const page = await visit(t, `${server.url}/#/analyse?position=${start}`);
  await settled(page);
  const sign = ({ value, plies }) => ({ win: `W${plies}`, draw: "=", loss: `L${plies}` })[value];
  const { moves: ranked, listing } = await server.post("analyze", { position: start });
  assert.deepEqual(await page.locator(".badge").allTextContents(), ranked.map(sign));
  assert.deepEqual(
    await page.locator(".ranked b").allTextContents(),
    listing.map(({ move }) => move),
  );
  assert.equal(await page.locator(".certainty").textContent(), "Exact");
  await page.locator(".badge").first().click();
  await plies(page, 1);
  assert.deepEqual(await moves(page), [ranked[0].move]);
});

test("the page leads with the result under the clock, and ranks the moves by it", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?position=BB./.BW/.W.W/WBW/WBB w 0 0 99`);
  await settled(page);
  const rows = await page.locator(".ranked [data-move]").allTextContents();
  assert.match(rows[0], /^W.*x/);
  assert.ok(rows.includes("=b3-b4draw by the 100-ply rule"), rows.join("\n"));
  await page.goto(`${server.url}/#/analyse?position=WBW/.WW/.BBW/W.B/.B. w 0 0 6`);
  await status(page, "Draw by the 100-ply rule");
  await status(page, "Without the draw rules, White wins in 101 plies.");
});

test("without tables the page names the command, and a position can be set up and played", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse`);
  await status(page, "Value unknown");
  assert.match(await page.locator(".missing code").textContent(), /^merels solve/);

  await press(page, "Set up");
  await press(page, "Empty board and hands");
  await page.getByText("White is down to 0 men").waitFor();
  for (const name of "a7 d7 g4 a1 a1 d1 d1 d2 d2".split(" ")) await page.locator(`dialog [data-point=${name}]`).click();
  await assertAccessible(page);
  await press(page, "Analyse");
  await page.locator('[data-position="WW./.../.../.....W/.../.B./BB. w 0 0"]').waitFor();
  await page.getByRole("link", { name: "Play from here" }).click();
  await press(page, "Start");
  await status(page, "Three men left");
  await click(page, "g4-g7xa1");
  await status(page, "You win");
});

test("bad records and links are explained, and a file's games are offered", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?moves=d2+d2`);
  await page.getByText("the point d2 is taken").waitFor();
  await paste(page, "hello");
  await page.getByText("it holds no moves").waitFor();
  const buffer = Buffer.from('\ufeff[White "A"]\n\n1. d2 *\n\n[White "Zoë"]\n\n1. d6 d2 2. d6 *', "utf16le");
  await page.getByLabel("Or open a file").setInputFiles({ name: "games.pgn", mimeType: "text/plain", buffer });
  await page.getByRole("button", { name: "2. Zoë" }).click();
  await page.getByText(/unread from .*ply 3.*d6 is taken/).waitFor();
  assert.deepEqual(await moves(page), ["d6", "d2"]);
});

test("a link that is cut gives as much as it holds, and says so", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?men=6&moves=a5+a1+c5+c1+e5x`, PHONE);
  await page.getByText(/unread from ply 5/).waitFor();
  assert.ok(await isInSight(page.locator(".warnings")));
  assert.deepEqual(await moves(page), ["a5", "a1", "c5", "c1"]);
  assert.equal(await position(page), "WW./.../..../.../BB. w 4 4");
  for (const cut of ["men=6&position=WW./...", "men=9&flying=tr"]) {
    const damaged = await visit(t, `${server.url}/#/analyse?${cut}`);
    await damaged.getByText("The link is damaged").waitFor();
    await click(damaged, "d2");
    await plies(damaged, 1);
  }
});

test("set-up keeps a position's clock, and lets it be changed", async (t) => {
  const men = "WBW/.WW/.BBW/W.B/.B. w 0 0";
  const page = await visit(t, `${server.url}/#/analyse?position=${men} 6`);
  await settled(page);
  await press(page, "Set up");
  await page.getByRole("radio", { name: "Black" }).check();
  assert.equal(await page.getByLabel("As text").inputValue(), "WBW/.WW/.BBW/W.B/.B. b 0 0 6");
  await page.getByLabel("Draw clock").fill("40");
  await press(page, "Analyse");
  await page.locator('[data-position="WBW/.WW/.BBW/W.B/.B. b 0 0 40"]').waitFor();
});

test("the metric's switch stays off on a server that has it on", async (t) => {
  const page = await visit(t, `${(await startServer("--clock")).url}/#/analyse?moves=d2&review=true`);
  await page.getByText("1 of 1 ply unknown").waitFor();
  await page.getByLabel("Count to the next capture").uncheck();
  await page.reload();
  await settled(page);
  assert.equal(await page.getByLabel("Count to the next capture").isChecked(), false);
});

test("a lesson opens on the board with the value that it states", async (t) => {
  const page = await visit(t, `${server.url}/#/learn`);
  const lesson = page.locator(".lesson").first();
  const stated = await lesson.locator("li").first().textContent();
  await lesson.getByRole("link").click();
  await settled(page);
  assert.ok((await page.locator(".ranked li").allTextContents()).some((row) => row.startsWith(stated)));
});

for (const [device, colorScheme] of [
  [PHONE, "light"],
  [PHONE, "dark"],
  [DESK, "light"],
  [DESK, "dark"],
]) {
  test(`axe-core finds nothing at ${device.viewport.width} pixels, ${colorScheme}`, async (t) => {
    const page = await visit(t, server.url, { ...device, colorScheme });
    await status(page, "Your move");
    await assertAccessible(page);
    await press(page, "New game");
    await assertAccessible(page);
    for (const [fragment, ready] of [
      ["analyse?men=6&moves=a5+a1+c5+c1+e5xa1&review=true", ".screen:not(.waiting) .chart svg"],
      ["friend", ".friend form"],
      ["learn", ".lesson:nth-child(5)"],
    ]) {
      await page.goto(`${server.url}/#/${fragment}`);
      await page.locator(ready).waitFor();
      await assertAccessible(page);
    }
  });
}

test("a win that comes too late is a draw, with the clock in sight and a line that ends with the game", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?position=WBW/.WW/.BBW/W.B/.B. w 0 0 93`);
  await status(page, /Draw by the 100-ply rule\s*White to move\. Clock: 93 of 100 plies\./);
  assert.equal(await page.locator(".certainty").textContent(), "Exact");
  const steps = page.locator(".best-line .line button");
  assert.equal(await steps.count(), 7);
  await steps.last().click();
  await page.locator(".ranking").waitFor({ state: "hidden" });
  await status(page, /Draw/);
  assert.equal(await page.locator(".ranked li").count(), 0);
});
