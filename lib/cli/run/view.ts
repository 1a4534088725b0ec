import type { JournalEvent } from "../../journal/events.ts";
import type { Progress } from "../../journal/wire.ts";

/** Shows a run on stderr. It reads the conversation's state, which is folded before each call. */
export interface View {
  event(event: JournalEvent): void;
  progress(progress: Progress): void;
  /** Prints lines that stay. */
  say(text: string): void;
  /** Keeps off the terminal until `work` is done with it. */
  aside<Result>(work: () => Promise<Result>): Promise<Result>;
  end(): void;
}
