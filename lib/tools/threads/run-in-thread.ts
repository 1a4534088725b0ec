import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import type { MessagePort } from "node:worker_threads";
import type { Piscina } from "piscina";
import type { Job, JobName, JobRequest } from "./jobs.ts";

const HEAP_MB = { quick: 256, code: 1024, files: 1536 };
/** Buffers lie outside a thread's heap limit, so the growth of the whole process is watched as well. */
const MAX_GROWTH_BYTES = 3 * 1024 ** 3;
const ENTRY = import.meta.url.endsWith(".ts") ? "thread-from-source.mjs" : "thread.js";

/** Each lane has its own threads: a sum never queues behind twenty PDFs, and code can wait for a file to be parsed. */
type Lane = keyof typeof HEAP_MB;
type Options = { lane: Lane; seconds: number; what: string; signal?: AbortSignal; port?: MessagePort };

const pools = new Map<Lane, Promise<Piscina>>();
const onStart = new Map<number, () => void>();
let lastId = 0;

/** Runs a job on a pooled thread, which is ended if the job is aborted or passes its limit of time or memory. */
export async function runInThread<Name extends JobName>(
  name: Name,
  input: Parameters<Job<Name>>[0],
  { lane, seconds, what, signal, port }: Options,
): Promise<Awaited<ReturnType<Job<Name>>>> {
  const pool = pools.get(lane) ?? openPool(lane);
  pools.set(lane, pool);
  const request: JobRequest = { id: ++lastId, name, input };
  const outOfMemory = `out_of_memory: ${what} needs more memory than is allowed.`;
  const stop = new AbortController();
  const forwardAbort = (): void => stop.abort(signal?.reason);
  let watchdog: NodeJS.Timeout | undefined;
  onStart.set(request.id, () => {
    const deadline = performance.now() + seconds * 1000;
    let ceiling: number | undefined;
    watchdog = setInterval(() => {
      const used = process.memoryUsage.rss();
      ceiling ??= used + MAX_GROWTH_BYTES;
      if (used > ceiling) stop.abort(new Error(outOfMemory));
      if (performance.now() > deadline) stop.abort(new Error(`timed_out: ${what} took more than ${seconds} s.`));
    }, 100);
  });
  signal?.addEventListener("abort", forwardAbort);
  try {
    signal?.throwIfAborted();
    return await (await pool).run(request, { signal: stop.signal, transferList: (port ? [port] : []) as never });
  } catch (error) {
    stop.signal.throwIfAborted();
    throw (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY" ? new Error(outOfMemory) : error;
  } finally {
    signal?.removeEventListener("abort", forwardAbort);
    onStart.delete(request.id);
    clearInterval(watchdog);
  }
}

/** Idle threads end by themselves and never keep the process alive, so a pool needs no closing. */
async function openPool(lane: Lane): Promise<Piscina> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina({
    filename: fileURLToPath(new URL(ENTRY, import.meta.url)),
    minThreads: 0,
    maxThreads: Math.max(2, Math.min(4, availableParallelism() - 1)),
    idleTimeout: 60_000,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB[lane] },
    atomics: "disabled",
    recordTiming: false,
    execArgv: [],
    env: {},
  });
  pool.on("message", ({ started }: { started: number }) => onStart.get(started)?.());
  // A thread that fails between jobs is replaced; unheard, its error would end the process.
  pool.on("error", () => {});
  return pool;
}
