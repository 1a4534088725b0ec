import { z } from "zod";
import { faultOf } from "./fault.ts";
import { providerFetch } from "./http.ts";
import { type Endpoint, endpointOf, howToConnect } from "./route.ts";
import type { ModelSettings } from "./settings-schema.ts";
import type { ModelList } from "./types.ts";

const listSchema = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });
const googleListSchema = z.object({
  models: z.array(z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).optional() })),
});
const errorSchema = z.object({ error: z.object({ message: z.string() }) });
const notForChat = /embed|whisper|tts|dall-e|moderation|transcribe|realtime|gpt-(image|audio)|^(sora|davinci|babbage)/;

/** The chat models that a provider offers, sorted. */
export async function listModels(
  provider: string,
  settings: ModelSettings,
  redact: (text: string) => string,
): Promise<ModelList> {
  const endpoint = endpointOf(provider, settings);
  if (!endpoint) return { ok: false, message: howToConnect(provider) };
  try {
    return { ok: true, models: await fetchModelIds(endpoint) };
  } catch (error) {
    return { ok: false, message: faultOf(error, { provider, endpoint }, redact).message };
  }
}

async function fetchModelIds({ wire, baseUrl, apiKey }: Endpoint): Promise<string[]> {
  const query = wire === "anthropic" ? "?limit=1000" : wire === "google" ? "?pageSize=1000" : "";
  const headers: Record<string, string> = wire === "anthropic" ? { "anthropic-version": "2023-06-01" } : {};
  if (apiKey && wire === "anthropic") headers["x-api-key"] = apiKey;
  else if (apiKey && wire === "google") headers["x-goog-api-key"] = apiKey;
  else if (apiKey) headers.authorization = `Bearer ${apiKey}`;

  const response = await providerFetch(`${baseUrl}/models${query}`, { headers, signal: AbortSignal.timeout(15_000) });
  const body: unknown = await response.json().catch(() => undefined);
  if (!response.ok) {
    const message = errorSchema.safeParse(body).data?.error.message;
    throw Object.assign(new Error(message), { statusCode: response.status, responseBody: JSON.stringify(body) });
  }
  const ids = wire === "google" ? googleIds(body) : listIds(body);
  if (!ids) throw new Error("its answer is not a list of models");
  return ids.filter((id) => !notForChat.test(id)).sort();
}

function listIds(body: unknown): string[] | undefined {
  const list = listSchema.safeParse(body).data;
  return list && (list.data ?? []).map(({ id }) => id);
}

function googleIds(body: unknown): string[] | undefined {
  return googleListSchema
    .safeParse(body)
    .data?.models.filter((model) => model.supportedGenerationMethods?.includes("generateContent"))
    .map((model) => model.name.replace(/^models\//, ""));
}
