// A host as large ones are: HTTP/2, ranges, and text compressed. It needs `openssl` for its certificate.

import { execFileSync } from "node:child_process";
import { createHash, createPublicKey } from "node:crypto";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { createSecureServer } from "node:http2";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const TEXTS = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
};
/** As most hosts allow. */
const MOST_STREAMS = 100;

function credentials(scratch) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(scratch, name));
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...request, "-keyout", key, "-out", cert], { stdio: "ignore" });
  return { key: readFileSync(key), cert: readFileSync(cert) };
}

function readPart(file, start, end) {
  const part = Buffer.alloc(end - start);
  const descriptor = openSync(file);
  readSync(descriptor, part, 0, part.length, start);
  closeSync(descriptor);
  return part;
}

function answer(file, headers) {
  if (!existsSync(file)) return [{ ":status": 404 }];
  const range = /^bytes=(\d+)-(\d+)$/.exec(headers.range);
  if (range) {
    const { size } = statSync(file);
    const start = Number(range[1]);
    const part = readPart(file, start, Math.min(size, Number(range[2]) + 1));
    const told = `bytes ${start}-${start + part.length - 1}/${size}`;
    return [{ ":status": 206, "content-range": told, "content-length": part.length }, part];
  }
  const type = TEXTS[extname(file)];
  const lasting = { "cache-control": "max-age=600" };
  if (!type) return [lasting, readFileSync(file)];
  return [{ ...lasting, "content-type": type, "content-encoding": "gzip" }, gzipSync(readFileSync(file))];
}

/** `host.asked` has the time of each request for a table. */
export async function startHost(folder, scratch) {
  const { key, cert } = credentials(scratch);
  const server = createSecureServer({ key, cert, settings: { maxConcurrentStreams: MOST_STREAMS } });
  const publicKey = createPublicKey(key).export({ type: "spki", format: "der" });
  const host = { key: createHash("sha256").update(publicKey).digest("base64"), asked: [], stop: () => server.close() };
  server.on("stream", (stream, headers) => {
    const path = decodeURIComponent(headers[":path"].split("?")[0].slice(1)) || "index.html";
    if (path.startsWith("tables/")) host.asked.push(performance.now());
    const [told, body] = answer(join(folder, path), headers);
    stream.on("error", () => {});
    stream.respond(told);
    stream.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(host, { port: server.address().port });
}
