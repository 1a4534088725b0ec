import type { JSONSchema7 } from "@ai-sdk/provider";
import type { ReplyPart } from "../journal/reply.ts";
import type { Usage } from "../journal/usage.ts";

type PromptImage = { mediaType: string; bytes: Uint8Array };
type ToolAnswer = { toolCallId: string; toolName: string; text: string; isError: boolean };

export type PromptMessage =
  | { role: "user"; text: string; images?: PromptImage[] }
  /** `model` is the one that wrote the reply: its opaque data goes back to that provider only. */
  | { role: "assistant"; model: string; parts: ReplyPart[] }
  | { role: "tool"; answers: ToolAnswer[] };

export type OfferedTool = { name: string; description: string; inputSchema: JSONSchema7 };

/** What a step is doing right now. Shown live and never stored. */
export type StepProgress =
  | { kind: "text" | "reasoning"; delta: string }
  /** The call starts over, so what it streamed so far is void. */
  | { kind: "restart" }
  /** Why the call is held back, in words for a person, or no reason once it goes on. */
  | { kind: "wait"; reason?: string };

export type StepRequest = {
  /** `provider/model`, an alias, or nothing for the default. */
  model?: string;
  system: string;
  messages: PromptMessage[];
  tools: OfferedTool[];
  /** The same for calls that share a prompt prefix. */
  cacheKey: string;
  signal: AbortSignal;
  onProgress: (progress: StepProgress) => void;
};

/**
 * `key` and `quota` need a person, so they pause the run. `too-long` asks for a shorter prompt. `unavailable` is what is
 * left once retries are spent, and `rejected` is a request that would fail again.
 */
export type StepFailure = "key" | "quota" | "too-long" | "unavailable" | "rejected" | "aborted";

/** `model` is the resolved `provider/model`. `usage` covers every try. A failure's `parts` are what had arrived. */
export type StepResult = { model: string; parts: ReplyPart[]; usage: Usage } & (
  | { ok: true; finish: "stop" | "length" | "refusal" }
  | { ok: false; failure: StepFailure; message: string }
);

export type ModelFacts = {
  id: string;
  contextTokens: number;
  seesImages: boolean;
  /** Nothing when the price is unknown. */
  priceOf: (inputTokens: number, outputTokens: number) => number | undefined;
};

export interface Models {
  /** One model call with its waits and retries. Never rejects, and no message holds a key. */
  step(request: StepRequest): Promise<StepResult>;
  facts(model: string | undefined): ModelFacts;
  /** Hides every key that the settings hold or held. */
  redact?(text: string): string;
}

/** The provider's own names for its models, without the `provider/` in front. */
export type ModelList = { ok: true; models: string[] } | { ok: false; message: string };
export type ProviderTest = { ok: true; model: string; ms: number } | { ok: false; message: string };
