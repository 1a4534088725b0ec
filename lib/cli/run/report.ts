import { answerText } from "../../api/answer.ts";
import { chatOf } from "../../journal/lookup.ts";
import { needsOf } from "../../journal/needs.ts";
import type { Snapshot } from "../../journal/snapshot.ts";
import type { ConversationState } from "../../journal/state.ts";
import { printable } from "../printable.ts";
import type { Client } from "./client.ts";
import { saveDeliverable } from "./deliverables.ts";
import { describeNeed } from "./needs.ts";
import { taskRows } from "./task-tree.ts";
import { totalsOf } from "./totals.ts";

export type ReportOptions = { dir: string; json?: boolean; out?: string };

const ENDINGS = {
  finished: "Finished",
  incomplete: "Incomplete, with tasks that failed or never ran",
  failed: "Failed",
  stopped: "Stopped",
};

/** How the run ended and what to do next on stderr, and the answer on stdout. */
export async function report(
  client: Client,
  state: ConversationState,
  snapshot: Snapshot,
  { dir, json, out }: ReportOptions,
): Promise<void> {
  const say = (text: string): void => console.error(printable(text));
  const { id, status, outcome } = snapshot;
  const { transcript } = chatOf(state);
  const again = `muster run${dir === "." ? "" : ` --dir ${quoted(dir)}`} --continue ${id}`;
  const since = state.runs.at(-1)?.startedAt ?? 0;

  // Words from a run that was cut off are no answer.
  const answer = outcome === "finished" || outcome === "incomplete" ? answerText(transcript) : "";
  if (json) console.log(JSON.stringify(snapshot, null, 2));
  else if (answer) {
    if (process.stdout.isTTY && state.boards.size > 0) say("");
    console.log(printable(answer));
    if (process.stdout.isTTY) say("");
  }

  for (const entry of transcript) {
    const isNews = entry.type === "note" && entry.at >= since && (entry.tone === "error" || entry.tone === "info");
    if (isNews && entry.text !== "Stopped.") say(entry.text);
  }
  for (const { path } of snapshot.files.filter(({ source }) => source === "deliverable")) {
    if (out === undefined) say(`The team wrote ${path}`);
    else say(`Saved ${await saveDeliverable(out, path, await client.download(id, path))}`);
  }
  if (out === undefined && snapshot.files.some(({ source }) => source === "deliverable")) {
    say(`To save its files: ${again} --out .`);
  }
  for (const need of needsOf(state)) say(describeNeed(state, need));
  say(
    `${outcome ? ENDINGS[outcome] : status === "waiting" ? "Waiting for you" : "Idle"} · ${totalsOf(state, taskRows(state))}`,
  );
  if (status === "waiting") say(`Nothing is lost. To go on, in a terminal: ${again}`);
  if (outcome !== "finished") {
    say(client.url ? `In the app: ${client.url}/c/${id}` : "The conversation is also in the app: muster serve");
  }
}

function quoted(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
