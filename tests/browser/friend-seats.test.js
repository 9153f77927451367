// Seats are never lost, and can be found and moved.

import assert from "node:assert/strict";
import { test } from "node:test";
import { hostGame, seatTwo, sees, startProxy } from "./friend-support.js";
import { assertAccessible, click, PHONE, plies, press, startServer, status, visit } from "./support.js";

const server = await startServer("--men", "6");
const joinButton = (page) => page.getByRole("button", { name: "Join the game" });
const openList = (page) => page.getByRole("link", { name: "Friend" }).click();

async function act(ticket, action) {
  const request = { method: "POST", headers: { "Seat-Token": ticket.token } };
  return (await fetch(`${server.url}/api/games/${ticket.id}/${action}`, request)).json();
}

/** A browser in which the release has stored `seats`. */
async function visitWithSeats(t, url, seats) {
  const localStorage = [{ name: "merels.1.seats", value: JSON.stringify(seats) }];
  const origins = [{ origin: new URL(url).origin, localStorage }];
  return visit(t, url, { ...PHONE, storageState: { cookies: [], origins } });
}

test("both seats outlast a server that was started with other games", async (t) => {
  const proxy = await startProxy(t, server);
  const { host, guest, link } = await seatTwo(t, proxy.url);
  proxy.switchTo(await startServer());
  await Promise.all([host, guest].map((page) => status(page, "Your seat is kept")));
  await openList(guest);
  await guest.getByText("Games that this server does not have").click();
  await sees(guest, "Against Ann");
  await assertAccessible(guest);

  proxy.switchTo(server);
  await guest.goto(link);
  await status(guest, "You play Black");
  await status(host, "Your move");
  await click(host, "a5");
  await status(guest, "Your move");
});

test("every game is listed as the server has it, from the seats that the release stored", async (t) => {
  const stored = [];
  /** Makes a game and stores its seat. With a `name`, somebody joins it. */
  async function game(colour, name) {
    const own = await server.post("games", { colour });
    stored.push({ id: own.id, token: own.token, title: "An invitation · Six men, no flying" });
    if (!name) return { own };
    return { own, other: await server.post(`games/${own.id}/seat`, { name }) };
  }
  for (let count = 0; count < 10; count++) await game("white");
  await game("white", "Bo");
  await game("black", "Cy");
  const { other: offering } = await game("white", "Di");
  for (const action of ["resign", "rematch"]) await act(offering, action);
  const { own, other: accepting } = await game("black", "Ed");
  for (const action of ["resign", "rematch"]) await act(own, action);
  await act(accepting, "rematch");

  const proxy = await startProxy(t, server);
  const page = await visitWithSeats(t, `${proxy.url}/#/learn`, stored);
  const fault = proxy.refuse(/POST .*seats/, 500, "no luck");
  await openList(page);
  await sees(page, "Finding your games failed");
  fault.end();
  await press(page, "Try again");

  const rows = page.locator(".held li");
  await rows.first().waitFor();
  const texts = await rows.allTextContents();
  assert.equal(texts.length, 15);
  const date = String.raw`\w+ \d+, \d{4}, \d+:\d\d\s[AP]M`;
  for (const [words, colour, count] of [
    ["An invitationNobody has joined", "White", 10],
    ["Against BoYour move", "White", 1],
    ["Against CyTheir move", "Black", 1],
    ["Against DiRematch offered", "White", 1],
    ["Against EdWhite wins", "Black", 1],
    ["Against EdYour move", "White", 1],
  ]) {
    const pattern = new RegExp(`^${words}${date} · You play ${colour} · Six men`);
    assert.equal(texts.filter((text) => pattern.test(text)).length, count, `${words} in ${texts}`);
  }
  assert.equal(await page.locator(".held li:nth-child(-n + 3) .due").count(), 3);
  await assertAccessible(page);
  await rows.filter({ hasText: "EdYour move" }).click();
  await status(page, "Your move");
});

test("a host is known at the public link, and moves their seat to another device", async (t) => {
  const proxy = await startProxy(t, undefined, "/mill");
  proxy.server = await startServer("--men", "6", "--public-url", proxy.url);
  const host = await visit(t, `${proxy.server.url}/#/friend`);
  await host.getByRole("radio", { name: "White" }).check();
  const cameBack = host.waitForRequest((request) => request.isNavigationRequest() && !request.url().includes("mill"));
  await press(host, "Make the game");
  await cameBack;
  await host.waitForURL(new RegExp(String.raw`^${proxy.server.url}/#/game\?id=\w+$`));
  await status(host, "Invite your friend");
  const link = await host.getByLabel("The link for your friend").inputValue();
  assert.ok(link.startsWith(proxy.url));
  await host.goto(link);
  await status(host, "Invite your friend");

  await host.getByText("Move my seat", { exact: true }).click();
  const seatLink = await host.getByLabel("The link to your seat").inputValue();
  const phone = await visit(t, seatLink.slice(0, -1), PHONE);
  await sees(phone, "This link holds no seat");
  await phone.goto(seatLink);
  await status(phone, "Invite your friend");
  assert.equal(phone.url(), link);
  await proxy.server.post(`games/${link.split("=")[1]}/seat`, {});
  await phone.reload();
  await status(phone, "Your move");
  await click(phone, "a5");
  await plies(host, 1);
});

test("a host stays where they are if the public link does not answer", async (t) => {
  const proxy = await startProxy(t);
  const fault = proxy.refuse(/./, 502);
  const own = await startServer("--men", "6", "--public-url", proxy.url);
  const { host, link } = await hostGame(t, own.url);
  assert.ok(host.url().startsWith(own.url) && link.startsWith(proxy.url));
  assert.equal(fault.count, 1);
});

test("a host is not offered the friend's seat while their own cannot be asked for", async (t) => {
  const proxy = await startProxy(t, server);
  const { host } = await hostGame(t, proxy.url);
  const fault = proxy.loseReplies(/POST .*seats/);
  await host.reload();
  await sees(host, "The connection is lost");
  assert.ok(await joinButton(host).isHidden());
  fault.end();
  await status(host, "Invite your friend");
});

test("a guest sees how to join at once, and has the seat though the reply is lost", async (t) => {
  const proxy = await startProxy(t, server);
  const { id } = await server.post("games", { colour: "white" });
  const guest = await visit(t, `${proxy.url}/#/game?id=${id}`, PHONE);
  await status(guest, "You are invited");
  for (const viewport of [
    { width: 667, height: 375 },
    { width: 700, height: 600 },
    { width: 320, height: 568 },
    PHONE.viewport,
  ]) {
    await guest.setViewportSize(viewport);
    const { y, height } = await joinButton(guest).boundingBox();
    assert.ok(y + height <= viewport.height, `the button ends at ${y + height} of ${viewport.height}`);
  }
  proxy.loseReplies(/POST .*seat$/);
  await joinButton(guest).click();
  await status(guest, "You play Black");
  await guest.getByText("Joining failed").waitFor({ state: "hidden" });
});

test("a seat outlasts a thousand newer ones", async (t) => {
  const { id, token } = await server.post("games", { colour: "white" });
  await server.post(`games/${id}/seat`, { name: "Bo" });
  const newer = Array.from({ length: 1000 }, (_, index) => ({ id: `${index}`, token }));
  const page = await visitWithSeats(t, `${server.url}/#/friend`, [...newer, { id, token, title: "Against Bo" }]);
  await press(page, "Make the game");
  await status(page, "Invite your friend");
  await openList(page);
  await page.locator(".held li", { hasText: "Against Bo" }).waitFor();
});
