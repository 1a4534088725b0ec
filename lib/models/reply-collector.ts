import type { LanguageModelV3StreamPart, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { ReplyPart } from "../journal/reply.ts";
import type { Secrets } from "./secrets.ts";
import type { StepProgress } from "./types.ts";

type Prose = Exclude<ReplyPart, { type: "tool-call" }>;

/** Builds a reply's parts from its stream, and reports its text as it comes. */
export class ReplyCollector {
  readonly parts: ReplyPart[] = [];
  readonly #open = { text: new Map<string, Prose>(), reasoning: new Map<string, Prose>() };
  readonly #held = { text: "", reasoning: "" };
  readonly #secrets: Secrets;
  readonly #onProgress: (progress: StepProgress) => void;

  constructor(secrets: Secrets, onProgress: (progress: StepProgress) => void) {
    this.#secrets = secrets;
    this.#onProgress = onProgress;
  }

  add(event: LanguageModelV3StreamPart): void {
    if (event.type === "tool-call") {
      const { type, toolCallId, toolName, input } = event;
      const part: ReplyPart = { type, toolCallId, toolName, input };
      keepMetadata(part, event.providerMetadata);
      if (!event.providerExecuted) this.parts.push(part);
      return;
    }
    const kind = event.type.startsWith("text-")
      ? "text"
      : event.type.startsWith("reasoning-")
        ? "reasoning"
        : undefined;
    if (!kind || !("id" in event) || event.id === undefined) return;
    let part = this.#open[kind].get(event.id);
    if (!part || event.type.endsWith("-start")) {
      part = { type: kind, text: "" } as Prose;
      this.#open[kind].set(event.id, part);
      this.parts.push(part);
    }
    if ("providerMetadata" in event) keepMetadata(part, event.providerMetadata);
    if (!("delta" in event)) return;
    part.text += event.delta;
    const [delta, held] = this.#secrets.splitStreamed(this.#held[kind] + event.delta);
    this.#held[kind] = held;
    if (delta) this.#onProgress({ kind, delta });
  }

  /** Reports what was held back in case it was the start of a key. */
  finish(): void {
    for (const kind of ["reasoning", "text"] as const) {
      if (this.#held[kind]) this.#onProgress({ kind, delta: this.#held[kind] });
    }
  }
}

function keepMetadata(part: ReplyPart, metadata: SharedV3ProviderMetadata | undefined): void {
  if (!metadata) return;
  part.providerOptions ??= {};
  for (const [provider, values] of Object.entries(metadata)) {
    part.providerOptions[provider] = { ...part.providerOptions[provider], ...values };
  }
}
