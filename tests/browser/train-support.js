// A pupil who looks the answers up.

import { click, position } from "./support.js";

export const rankedBy = async (server, page) =>
  (await server.post("analyze", { position: await position(page) })).moves;

/** Plays the tables' best move until the exercise, or the game, is over. */
export async function solveBy(server, page) {
  for (;;) {
    await page.locator(".over, .table .board:not([data-actor=''])").first().waitFor();
    if (await page.locator(".over").count()) return;
    await click(page, (await rankedBy(server, page))[0].move);
  }
}
