import { listModels } from "./list-models.ts";
import { knownProviders, type ModelSettings, providerLabel } from "./settings-schema.ts";
import type { ProviderTest, StepRequest, StepResult } from "./types.ts";

type Caller = {
  settings: ModelSettings;
  redact: (text: string) => string;
  call: (request: StepRequest, settings: ModelSettings, retries: number) => Promise<StepResult>;
};

/** A real call, because a list of models says nothing of credit, and some providers give it without a key. */
export async function testProvider(provider: string, model: string | undefined, caller: Caller): Promise<ProviderTest> {
  const { settings, redact, call } = caller;
  const prefix = `${provider}/`;
  let name = model?.trim();
  if (!name && settings.defaultModel?.startsWith(prefix)) name = settings.defaultModel.slice(prefix.length);
  if (!name) {
    const list = await listModels(provider, settings, redact);
    if (!list.ok) return list;
    name = list.models.find((id) => id === knownProviders.get(provider)?.model) ?? list.models[0];
  }
  if (!name) return { ok: false, message: `${providerLabel(provider)} answers, but lists no model.` };

  const started = performance.now();
  const request: StepRequest = {
    model: prefix + name,
    system: "",
    messages: [{ role: "user", text: "Reply with the word OK." }],
    tools: [],
    cacheKey: "test",
    signal: AbortSignal.timeout(60_000),
    onProgress() {},
  };
  const result = await call(request, settings, 0);
  if (result.ok) return { ok: true, model: result.model, ms: Math.round(performance.now() - started) };
  const message = request.signal.aborted ? `${result.model} gave no answer within a minute.` : result.message;
  return { ok: false, message };
}
