// A plain file server, under a path and with no special headers. It knows only the media types that every host does.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/games/mill/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * `host.tamper(path, bytes, response)` may answer in its place, and then gives true. So may `host.lacks(response)`, for
 * a missing file. `host.sent` lists its replies. It heeds `Range` only if `host.hasRanges` is set, and
 * `host.hidesRange` leaves out the header that a page of another origin may not see.
 */
export async function startHost(folder) {
  const host = { folder, sent: [], tamper: undefined, lacks: undefined, hasRanges: false };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, host.url);
    const path = decodeURIComponent(pathname.slice(PATH.length)) || "index.html";
    const bytes = pathname.startsWith(PATH) && (await readFile(join(host.folder, path)).catch(() => undefined));
    if (!bytes) return host.lacks?.(response) || response.writeHead(404).end();
    if (await host.tamper?.(path, bytes, response)) return;
    const range = host.hasRanges && /^bytes=(\d+)-(\d*)$/.exec(request.headers.range);
    if (range) {
      const start = Number(range[1]);
      const part = bytes.subarray(start, range[2] ? Number(range[2]) + 1 : undefined);
      if (!part.length) return response.writeHead(416).end();
      host.sent.push({ path, size: part.length });
      const told = { "content-range": `bytes ${start}-${start + part.length - 1}/${bytes.length}` };
      return response.writeHead(206, { ...(host.hidesRange || told), "content-length": part.length }).end(part);
    }
    host.sent.push({ path, size: bytes.length });
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes);
  });
  host.start = () => once(server.listen(Number(host.url && new URL(host.url).port) || 0, "127.0.0.1"), "listening");
  host.stop = () => server.close().closeAllConnections();
  await host.start();
  host.url = `http://127.0.0.1:${server.address().port}${PATH}`;
  return host;
}
