import { mkdir } from "node:fs/promises";
import { constants } from "node:os";
import { conversationIdOf } from "../../journal/lookup.ts";
import type { Snapshot } from "../../journal/snapshot.ts";
import { type ConversationState, emptyConversation } from "../../journal/state.ts";
import { requireWorkspace } from "../workspace-folder.ts";
import { attend } from "./attend.ts";
import type { Client } from "./client.ts";
import { connect } from "./connect.ts";
import { type Job, readJob } from "./job.ts";
import { plainView } from "./plain-view.ts";
import { type ReportOptions, report } from "./report.ts";
import { openTerminal } from "./terminal.ts";
import type { View } from "./view.ts";

export type RunOptions = ReportOptions & { worker?: string; file?: string[]; continue?: string };

const WAITING = 2;
const STOP_MS = 5000;
const LATE_INPUT =
  "Input reached stdin after the run had begun without it, so the run is stopped. Add `--file -` to wait for a slow command.";

export async function run(message: string | undefined, options: RunOptions): Promise<void> {
  const dir = requireWorkspace(options.dir);
  const job = await readJob(message, options.file ?? [], options.continue !== undefined);
  if (options.out !== undefined) await mkdir(options.out, { recursive: true });
  const client = await connect(dir);
  const code = await runOn(client, job, options).finally(client.close);
  // Code in muster.config.ts may hold the process open, and a silent stdin does.
  for (const stream of [process.stdout, process.stderr]) await new Promise((flushed) => stream.write("", flushed));
  process.exit(code || process.exitCode);
}

/** Resolves to the exit code. */
async function runOn(client: Client, job: Job, options: RunOptions): Promise<number> {
  const isContinued = options.continue !== undefined;
  const id = isContinued ? conversationIdOf(`${options.continue}`) : await client.createSession(options.worker);
  const seen = isContinued ? (await client.snapshot(id)).cursor : 0;
  const files: string[] = [];
  for (const [path, bytes] of job.files) files.push(await client.attach(id, path, bytes));
  const state = emptyConversation(id);
  const view = await openView(state);

  // With no message, an action that only reads makes the engine take the conversation up again.
  const starting = job.message
    ? client.act(id, "run", { message: job.message, files })
    : client.act(id, "listDelegates");
  const stopping = new AbortController();
  function stop(code: number, notice: string): void {
    // Under npm one Ctrl-C arrives twice.
    if (stopping.signal.aborted) return;
    stopping.abort(code);
    view.say(notice);
    const giveUp = (): never => {
      view.say(`The stop was not confirmed, so conversation ${id} may still be at work.`);
      process.exit(code);
    };
    const timer = setTimeout(giveUp, STOP_MS);
    starting.then(() => client.act(id, "stop")).then(() => clearTimeout(timer), giveUp);
  }
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => stop(128 + constants.signals[signal], "Stopping…"));
  }
  job.lateInput?.then(() => stop(1, LATE_INPUT));

  let snapshot: Snapshot;
  try {
    const started = await starting;
    if (job.message && !started.ok) throw new Error(started.error);
    snapshot = await attend({ client, state, view, seen, ask: openTerminal(job.wasPiped), stopping: stopping.signal });
  } finally {
    view.end();
  }
  await report(client, state, snapshot, options);
  if (stopping.signal.aborted) return stopping.signal.reason;
  if (snapshot.status === "waiting") return WAITING;
  return snapshot.outcome === "finished" ? 0 : 1;
}

async function openView(state: ConversationState): Promise<View> {
  const canRedraw = process.stderr.isTTY && process.env.TERM !== "dumb";
  return canRedraw ? (await import("./live-view.ts")).liveView(state) : plainView(state);
}
