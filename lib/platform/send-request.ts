// Not `fetch`, which takes nearly twice the CPU time for each call. A trade makes ten to twenty calls.
import http, { type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import https from "node:https";
import { pipeline } from "node:stream";
import { constants, createGunzip } from "node:zlib";

/** Some services refuse a request that has no user agent. */
const USUAL_HEADERS = { accept: "*/*", "accept-encoding": "gzip", "user-agent": "node" };

/** An error's empty body may still be marked as zipped. */
const ALLOW_EMPTY = { finishFlush: constants.Z_SYNC_FLUSH };

interface Outgoing {
  method: string;
  headers?: Record<string, string>;
  json?: unknown;
  /** Of the reply's body, once it is unzipped. */
  maxBytes: number;
  signal: AbortSignal;
}

interface Incoming {
  status: number;
  headers: IncomingHttpHeaders;
  /** Null if it is too large. */
  body: Buffer | null;
}

/** The request failed before any of it was sent. */
export class NoConnection extends Error {}

/** One request and its whole reply. It follows no redirect, which would carry a key's header to wherever it points. */
export async function sendRequest(
  url: URL,
  { method, headers, json, maxBytes, signal }: Outgoing,
): Promise<Incoming> {
  const text = json === undefined ? undefined : JSON.stringify(json);
  const content = text && { "content-type": "application/json", "content-length": Buffer.byteLength(text) };
  const options = { method, headers: { ...USUAL_HEADERS, ...content, ...headers }, signal };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const [client, connects] = url.protocol === "https:" ? [https, "secureConnect"] : [http, "connect"];
    const request = client.request(url, options, resolve);
    let isConnected = false;
    request.on("socket", (socket) => {
      isConnected = !socket.pending;
      if (socket.pending) socket.once(connects, () => (isConnected = true));
    });
    request.on("error", (cause) => reject(isConnected ? cause : new NoConnection(cause.message, { cause })));
    request.end(text);
  });
  const body = await readCapped(response, maxBytes);
  // A reply that states no length seems complete when it is cut off.
  signal.throwIfAborted();
  return { status: Number(response.statusCode), headers: response.headers, body };
}

async function readCapped(response: IncomingMessage, maxBytes: number): Promise<Buffer | null> {
  const isZipped = response.headers["content-encoding"] === "gzip";
  const chunks: Buffer[] = [];
  let length = 0;
  // An error of either stream ends the loop, so the callback has nothing to do.
  for await (const chunk of isZipped ? pipeline(response, createGunzip(ALLOW_EMPTY), () => {}) : response) {
    length += chunk.length;
    if (length > maxBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
