import type { Snapshot } from "../journal/snapshot.ts";
import { snapshotWhen } from "../runtime/settled.ts";
import type { Caller } from "../runtime/types.ts";
import type { App } from "../server/app.ts";
import { type JobReport, jobReport } from "./job-report.ts";

/** Reports once the job has ended or come to wait, the time is up, the caller has gone or the server is closing. */
export async function followJob(app: App, caller: Caller, seconds: number, gone: AbortSignal): Promise<JobReport> {
  const { runtime, access, closing } = app;
  const first = await runtime.snapshot(caller);
  // A job that already waits for a person holds the call, or a caller that cannot help it would ask in a tight loop.
  const awaitsPerson = first.status === "waiting" && first.needs.every(({ kind }) => kind !== "question");
  const hasNews = ({ status, cursor }: Snapshot): boolean =>
    status !== "working" && !(awaitsPerson && cursor === first.cursor);

  const over = new AbortController();
  const end = (): void => over.abort();
  for (const signal of [gone, closing]) signal.addEventListener("abort", end, { signal: over.signal });
  const timer = setTimeout(end, seconds * 1000);
  try {
    const snapshot = await snapshotWhen(runtime, caller, hasNews, over.signal);
    return jobReport(snapshot, await runtime.transcript(caller), access.site.url.origin);
  } finally {
    clearTimeout(timer);
    end();
  }
}
