import { openSync } from "node:fs";
import { createInterface } from "node:readline";
import { isatty, ReadStream } from "node:tty";
import { type Decision, LEAVE, type Question } from "./needs.ts";

/** Resolves to nothing when the signal withdraws the question. */
export type Ask = (question: Question, signal: AbortSignal) => Promise<Decision | undefined>;

/** Nothing when nobody is there to ask. After piped input, the keyboard is still to be had at /dev/tty. */
export function openTerminal(wasPiped: boolean): Ask | undefined {
  const input = isatty(2) ? keyboard(wasPiped) : undefined;
  if (!input) return undefined;
  return ({ prompt, decide }, signal) =>
    new Promise((resolve) => {
      const lines = createInterface({ input, output: process.stderr, prompt, signal });
      let decision: Decision | undefined;
      lines.on("line", (reply) => {
        decision ??= decide(reply.trim());
        if (decision) lines.close();
        else lines.prompt();
      });
      // In raw mode Ctrl-C is only a key.
      lines.on("SIGINT", () => process.emit("SIGINT", "SIGINT"));
      lines.on("close", () => {
        process.stderr.write("\n");
        resolve(decision ?? (signal.aborted ? undefined : LEAVE));
      });
      lines.prompt();
    });
}

function keyboard(wasPiped: boolean): ReadStream | undefined {
  if (isatty(0)) return process.stdin;
  try {
    return wasPiped ? new ReadStream(openSync("/dev/tty", "r")) : undefined;
  } catch {
    return undefined;
  }
}
