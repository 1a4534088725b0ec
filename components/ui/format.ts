import { tokensOf, type Usage } from "@/lib/journal/usage.ts";

export { formatCost } from "@/lib/journal/format-cost.ts";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const day = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" });
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** `340ms`, `4.2s`, `3m 05s`, `1h 12m`. */
export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.max(0, Math.floor(ms))}ms`;
  if (ms < 10_000) return `${(Math.floor(ms / 100) / 10).toFixed(1)}s`;
  if (ms < MINUTE) return `${Math.floor(ms / 1000)}s`;
  const rest = (unit: number): string => String(Math.floor(ms / unit) % 60).padStart(2, "0");
  return ms < HOUR ? `${Math.floor(ms / MINUTE)}m ${rest(1000)}s` : `${Math.floor(ms / HOUR)}h ${rest(MINUTE)}m`;
}

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** The time of day, with the date unless it is today. */
export function formatTime(at: number): string {
  const today = new Date(at).toDateString() === new Date().toDateString();
  return today ? clock.format(at) : `${day.format(at)}, ${clock.format(at)}`;
}

/** `12.4K`, or `~12.4K` when some of it is an estimate. */
export function formatTokens(usage: Usage): string {
  return `${usage.estimatedCalls > 0 ? "~" : ""}${compact.format(tokensOf(usage))}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}

/** `1 task`, `3 tasks`. */
export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A scrap of Markdown for a line of plain text. */
export function withoutEmphasis(text: string): string {
  return text.replace(/\*\*|`/g, "");
}
