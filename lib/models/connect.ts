import type { LanguageModelV3 } from "@ai-sdk/provider";
import { createChatReader } from "./chat-reader.ts";
import { providerFetch } from "./http.ts";
import type { Endpoint } from "./route.ts";

/** Loads the provider's package. Key and address are always given, so that it reads neither from the environment. */
export async function connect({ wire, baseUrl, apiKey }: Endpoint, modelId: string): Promise<LanguageModelV3> {
  const options = { baseURL: baseUrl, apiKey: apiKey ?? "", fetch: providerFetch };
  switch (wire) {
    case "responses":
      return (await import("@ai-sdk/openai")).createOpenAI(options).responses(modelId);
    case "anthropic":
      return (await import("@ai-sdk/anthropic")).createAnthropic(options)(modelId);
    case "google":
      return (await import("@ai-sdk/google")).createGoogleGenerativeAI(options)(modelId);
    case "chat":
      return (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
        ...options,
        name: "chat",
        includeUsage: true,
        metadataExtractor: { extractMetadata: async () => undefined, createStreamExtractor: createChatReader },
      })(modelId);
  }
}
