import { fstatSync } from "node:fs";
import { isatty } from "node:tty";
import { MAX_FILE_BYTES } from "../../tools/file-path.ts";

/** A shell joins commands with a pipe, and the one before us may be slow to start. Node gives its children a socket. */
const PATIENCE_MS = { pipe: 3000, socket: 300 };
const NOTICE_MS = 3000;

/** `late` resolves if a stdin that was given up on sends something after all. */
export type Piped = { bytes: Buffer; late?: Promise<void> };

/** All of stdin. Unless it `isNeeded`, one that stays silent counts as empty: scripts often leave it open. */
export async function readStdin(isNeeded: boolean): Promise<Piped> {
  const nothing = Buffer.alloc(0);
  const stats = fstatSync(0);
  if (isatty(0) || stats.isDirectory()) return { bytes: nothing };
  const source = process.stdin[Symbol.asyncIterator]();
  const first = source.next();
  if (!isNeeded && (stats.isFIFO() || stats.isSocket())) {
    if (!(await settlesWithin(first, stats.isFIFO() ? PATIENCE_MS.pipe : PATIENCE_MS.socket))) {
      return { bytes: nothing, late: new Promise((resolve) => first.then(({ done }) => done || resolve(), noop)) };
    }
  }

  const notice = setTimeout(() => console.error("Reading stdin until it closes…"), NOTICE_MS);
  const chunks: Buffer[] = [];
  let size = 0;
  for (let next = await first; !next.done; next = await source.next()) {
    size += next.value.length;
    if (size > MAX_FILE_BYTES) throw new Error("The input on stdin is over the limit of 50 MB.");
    chunks.push(next.value);
  }
  clearTimeout(notice);
  return { bytes: Buffer.concat(chunks) };
}

function noop(): void {}

function settlesWithin(promise: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    // On a busy machine the timer can fire with the input already there, so the event loop gets to look once more.
    const timer = setTimeout(() => setImmediate(resolve, false), ms);
    promise.catch(noop).then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
