import { onTestFinished } from "vitest";
import { noUsage } from "../../../lib/journal/usage.ts";
import { type ConnectedModels, createModels, type ModelsOptions } from "../../../lib/models/models.ts";
import { unknownFacts } from "../../../lib/models/prices.ts";
import type { ModelSettings, ProviderSettings } from "../../../lib/models/settings-schema.ts";
import type { Models, PromptMessage, StepProgress, StepRequest, StepResult } from "../../../lib/models/types.ts";
import { type ModelScript, type ModelServer, startModelServer } from "../model-server.ts";

export const question: PromptMessage = { role: "user", text: "What is the weather?" };
const weatherTool = {
  name: "weather",
  description: "Looks up the weather.",
  inputSchema: { type: "object", properties: { city: { type: "string" } } },
} satisfies StepRequest["tools"][number];

export type Harness = {
  models: ConnectedModels;
  progress: StepProgress[];
  step(request?: Partial<StepRequest>): Promise<StepResult>;
};

const demo: Models = {
  step: async () => ({ ok: true, finish: "stop", model: "demo", parts: [], usage: noUsage() }),
  facts: () => unknownFacts("demo"),
};

/** The models layer with quick retries, and a step that needs no arguments. */
export function harnessOn(settings: ModelSettings, options: Partial<ModelsOptions> = {}): Harness {
  const models = createModels({ settings: () => settings, demo, backoffMs: 1, ...options });
  const progress: StepProgress[] = [];
  const usual = { system: "Be brief.", messages: [question], tools: [weatherTool], cacheKey: "prefix" };
  return {
    models,
    progress,
    step: (request) =>
      models.step({ ...usual, signal: new AbortController().signal, onProgress: (p) => progress.push(p), ...request }),
  };
}

/** A harness whose default model is a scripted server, which closes with the test. */
export async function scriptedHarness(
  script: ModelScript,
  {
    model = "openai/scripted",
    idleSeconds,
    ...provider
  }: ProviderSettings & { model?: string; idleSeconds?: number } = {},
): Promise<Harness & { server: ModelServer }> {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const own = { baseUrl: server.url, ...provider };
  const providers = { other: own, [model.replace(/\/.*/, "")]: own };
  return { server, ...harnessOn({ providers, defaultModel: model, idleSeconds }) };
}

/** The history after a reply and its tools' answers, as it would come back from storage. */
export function historyAfter({ model, parts }: Pick<StepResult, "model" | "parts">): PromptMessage[] {
  const answers = parts.flatMap((part) =>
    part.type === "tool-call"
      ? { toolCallId: part.toolCallId, toolName: part.toolName, text: "Sunny", isError: false }
      : [],
  );
  return JSON.parse(JSON.stringify([question, { role: "assistant", model, parts }, { role: "tool", answers }]));
}
