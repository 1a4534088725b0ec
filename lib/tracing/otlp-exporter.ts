import { createHash } from "node:crypto";
import { ROOT_CONTEXT, SpanKind, SpanStatusCode, TraceFlags, trace } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BatchSpanProcessor, type SpanExporter, TracerProvider } from "@opentelemetry/sdk-trace";
import type { Log } from "../runtime/environment.ts";
import type { EndedSpan } from "./spans.ts";

/** Well inside the time that the server gives itself to shut down. */
const TIMEOUT_MS = 3000;

export type Exporter = { add(span: EndedSpan): void; flush(): Promise<void> };

/** The provider is not registered globally: Next and pg-boss would add spans of their own, with URLs and data. */
export function openExporter(url: string, log: Log): Exporter {
  let ids = { traceId: "", spanId: "" };
  const provider = new TracerProvider({
    resource: resourceFromAttributes({ "service.name": "musterboard" }).merge(
      detectResources({ detectors: [envDetector] }),
    ),
    idGenerator: { generateTraceId: () => ids.traceId, generateSpanId: () => ids.spanId },
    spanProcessors: [new BatchSpanProcessor({ exporter: reporting(url, log), maxQueueSize: 8192 })],
  });
  const tracer = provider.getTracer("musterboard");
  return {
    add({ trace: traceName, key, parent, name, start, end, error, attributes }) {
      ids = idsOf(traceName, key);
      const context = parent
        ? trace.setSpanContext(ROOT_CONTEXT, { ...idsOf(traceName, parent), traceFlags: TraceFlags.SAMPLED })
        : ROOT_CONTEXT;
      const kind = attributes["gen_ai.operation.name"] === "chat" ? SpanKind.CLIENT : SpanKind.INTERNAL;
      const span = tracer.startSpan(name, { kind, attributes, startTime: new Date(start) }, context);
      if (error) span.setAttribute("error.type", error).setStatus({ code: SpanStatusCode.ERROR });
      span.end(new Date(end));
    },
    // `reporting` has logged the cause.
    flush: () => provider.shutdown().catch(() => {}),
  };
}

function idsOf(traceName: string, key: string): { traceId: string; spanId: string } {
  const hex = (text: string, length: number): string =>
    createHash("sha256").update(text).digest("hex").slice(0, length);
  return { traceId: hex(traceName, 32), spanId: hex(`${traceName} ${key}`, 16) };
}

/** The SDK drops a batch in silence. */
function reporting(url: string, log: Log): SpanExporter {
  const otlp = new OTLPTraceExporter({ url, timeoutMillis: TIMEOUT_MS });
  return {
    export: (spans, done) =>
      otlp.export(spans, (result) => {
        const { error } = result;
        if (error) log.warn({ spans: spans.length, cause: error.message }, "The collector did not take some spans.");
        done(result);
      }),
    shutdown: () => otlp.shutdown(),
  };
}
