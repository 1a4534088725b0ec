import type { Logger } from "pino";
import type { JournalEvent } from "../journal/events.ts";
import type { ConversationState } from "../journal/state.ts";
import type { CommitObserver } from "../runtime/writers.ts";
import { runAt, spanFinder } from "./spans.ts";

export type Tracing = { observe: CommitObserver; flush(): Promise<void> };

/** Logs each run's course, and exports spans if an OTLP endpoint is set. Only then is OpenTelemetry loaded. */
export async function openTracing(env: NodeJS.ProcessEnv, log: Logger): Promise<Tracing> {
  const base = env.OTEL_EXPORTER_OTLP_ENDPOINT;
  const url = env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT || (base && `${base.replace(/\/$/, "")}/v1/traces`);
  if (url && !(/^https?:\/\//i.test(url) && URL.canParse(url))) {
    throw new Error("The OpenTelemetry endpoint must be an http or https URL, such as http://127.0.0.1:4318.");
  }
  const exporter = url ? (await import("./otlp-exporter.ts")).openExporter(url, log) : undefined;
  const spanOf = spanFinder();
  return {
    observe({ state }, events) {
      for (const event of events) {
        logRun(log, state, event);
        const span = exporter && spanOf(state, event);
        if (span) exporter.add(span);
      }
    },
    flush: async () => exporter?.flush(),
  };
}

function logRun(log: Logger, state: ConversationState, event: JournalEvent): void {
  if (!event.type.startsWith("run-")) return;
  const about = { conversationId: state.id, ownerId: state.ownerId };
  if (event.type === "run-started") log.info(about, "Run started");
  if (event.type === "run-paused") log.info({ ...about, cause: event.cause }, "Run paused");
  if (event.type === "run-resumed") log.info(about, "Run resumed");
  if (event.type === "run-ended") {
    const { startedAt, usage } = runAt(state, event.at);
    log.info({ ...about, outcome: event.outcome, ms: event.at - startedAt, usage }, "Run ended");
  }
}
