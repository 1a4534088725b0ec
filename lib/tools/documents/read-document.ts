import { LRUCache } from "lru-cache";
import { checkSize, mediaTypeOf } from "../file-path.ts";
import { runInThread } from "../threads/run-in-thread.ts";
import type { DocumentText } from "../types.ts";
import type { Source } from "./source.ts";

const SECONDS = 90;
const CACHED_CHARACTERS = 100_000_000;

type Bytes = Uint8Array | (() => Promise<Uint8Array>);
type Options = Partial<Pick<Source, "mediaType" | "charset" | "url" | "keepHtml">> & {
  /** Names the bytes. With it, they are loaded and parsed once, however many callers ask. */
  blobId?: string;
  signal?: AbortSignal;
};
type Reading = { document: Promise<DocumentText>; readers: number; stop: AbortController };

const readings = new Map<string, Reading>();
const cache = new LRUCache<string, DocumentText>({
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: ({ pages }) => pages.reduce((sum, page) => sum + page.length, 1000),
});

/**
 * A file as text, parsed off the main thread. A file that has none to give rejects with the cause as its code:
 * `empty_file`, `scanned_file`, `encrypted_file`, `damaged_file`, `unsupported_file` or `too_large`.
 */
export async function readDocument(bytes: Bytes, path: string, options: Options = {}): Promise<DocumentText> {
  const { blobId, signal, ...hints } = options;
  signal?.throwIfAborted();
  const parse = async (stop?: AbortSignal): Promise<DocumentText> => {
    const source = { ...sourceOf(typeof bytes === "function" ? await bytes() : bytes, path), ...hints };
    return runInThread("extractDocument", source, limitsFor(path, stop));
  };
  if (!blobId) return parse(signal);
  const key = JSON.stringify([blobId, path, hints.keepHtml === true]);
  return cache.get(key) ?? join(readings.get(key) ?? begin(key, parse), signal);
}

/** The cells of a CSV or of one sheet, as JSON text. */
export function readRows(
  bytes: Uint8Array,
  path: string,
  sheet: string | undefined,
  signal: AbortSignal,
): Promise<{ json: string; notes: string[] }> {
  return runInThread("extractRows", { source: sourceOf(bytes, path), sheet }, limitsFor(path, signal));
}

function sourceOf(bytes: Uint8Array, path: string): Source {
  checkSize(bytes.length, path);
  return { bytes, name: path, mediaType: mediaTypeOf(path) };
}

function limitsFor(path: string, signal?: AbortSignal): Parameters<typeof runInThread>[2] {
  return { lane: "files", seconds: SECONDS, what: `reading ${path}`, signal };
}

function begin(key: string, parse: (stop: AbortSignal) => Promise<DocumentText>): Reading {
  const stop = new AbortController();
  const reading = { document: parse(stop.signal), readers: 0, stop };
  const forget = (): boolean => readings.get(key) === reading && readings.delete(key);
  readings.set(key, reading);
  stop.signal.addEventListener("abort", forget);
  reading.document.then((document) => cache.set(key, document)).then(forget, forget);
  return reading;
}

/** A reader that aborts leaves at once; the parsing stops only when no reader is left. */
function join(reading: Reading, signal?: AbortSignal): Promise<DocumentText> {
  reading.readers++;
  return new Promise((resolve, reject) => {
    const leave = (): void => {
      if (--reading.readers === 0) reading.stop.abort();
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", leave);
    reading.document.then(resolve, reject).finally(() => signal?.removeEventListener("abort", leave));
  });
}
