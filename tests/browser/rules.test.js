import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, click, moves, plies, position, press, startServer, visit } from "./support.js";

const server = await startServer("--men", "7v6", "--lasker", "--clock-limit", "20");
const VARIANT = "Seven men against six, with flying, Lasker morris, 20-ply rule";

const named = (page, rules) => page.locator(".rules").getByText(rules, { exact: true }).waitFor();

test("the server's variant is named, played and kept in a new game", async (t) => {
  const page = await visit(t, server.url);
  await named(page, VARIANT);
  await press(page, "New game");
  await page.getByRole("dialog").getByText(VARIANT).waitFor();
  await assertAccessible(page);
  await page.locator("[name=side][value=both]").check();
  await Promise.all([page.waitForResponse("**/api/replay"), press(page, "Start")]);
  for (const [played, move] of ["d2", "d6", "d2-d3", "a1"].entries()) {
    await click(page, move);
    await plies(page, played + 1);
  }
  assert.deepEqual(await moves(page), ["d2", "d6", "d2-d3", "a1"]);
  assert.equal(await position(page), ".../.B./.../....../.W./.../B.. w 6 4");
});

test("a link keeps its own rules, whatever the server's options", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?men=9&flying=true&moves=d2`);
  await named(page, "Nine men, with flying");

  const variant = await visit(t, `${server.url}/#/analyse`);
  await named(variant, VARIANT);
  await click(variant, "d2");
  await variant.waitForURL(/moves=d2/);
  const elsewhere = await visit(t, (await startServer()).url + "/" + new URL(variant.url()).hash);
  await named(elsewhere, VARIANT);
});

test("the lessons stay those of the usual games", async (t) => {
  const page = await visit(t, `${server.url}/#/learn`);
  const lessons = await (await fetch(`${server.url}/lessons.json`)).json();
  const captions = page.locator(".lessons .caption");
  await captions.nth(lessons.length - 1).waitFor();
  for (const caption of await captions.allTextContents()) assert.match(caption, /^\w+ men, (with|no) flying\. /);
});
