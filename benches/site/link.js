// A slow connection to a port of this computer. Chromium's own throttling does not reach workers.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A link of so many `megabits` a second, on which a round trip takes `ms`. `link.bytes` counts all that comes down. */
export async function startLink(port, { megabits, ms }) {
  const link = { bytes: 0, stop: () => server.close() };
  /** When the line is free again, down and up. */
  const free = [0, 0];

  function carry(from, to, way) {
    const queue = [];
    const deliver = () => {
      while (queue.length && queue[0].due <= performance.now()) to.write(queue.shift().chunk);
      if (queue.length) setTimeout(deliver, queue[0].due - performance.now());
    };
    from.on("data", (chunk) => {
      if (way === 0) link.bytes += chunk.length;
      free[way] = Math.max(free[way], performance.now()) + (8 * chunk.length) / (1000 * megabits);
      if (queue.push({ chunk, due: free[way] + ms / 2 }) === 1) deliver();
    });
    from.on("close", () => to.destroy()).on("error", () => {});
  }

  const server = createServer({ noDelay: true }, (browser) => {
    const host = connect({ port, host: "127.0.0.1", noDelay: true });
    carry(host, browser, 0);
    carry(browser, host, 1);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(link, { url: `https://127.0.0.1:${server.address().port}/` });
}
