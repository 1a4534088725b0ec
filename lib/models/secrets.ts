import type { ReplyPart } from "../journal/reply.ts";
import type { ModelSettings } from "./settings-schema.ts";

export const hiddenKey = "[key hidden]";

/** Every key seen since start-up: a call in flight may still repeat one that was just replaced. */
export class Secrets {
  readonly #keys = new Set<string>();

  learn({ providers, search }: ModelSettings): void {
    for (const { apiKey = "" } of [...Object.values(providers), search ?? {}]) {
      // Local servers are given words such as "ollama" for a key, and hiding those would garble replies.
      if (apiKey.length < (/\d/.test(apiKey) ? 8 : 12)) continue;
      this.#keys.add(apiKey).add(JSON.stringify(apiKey).slice(1, -1));
    }
  }

  redact(text: string): string {
    let safe = text;
    for (const key of this.#keys) safe = safe.replaceAll(key, hiddenKey);
    return safe;
  }

  redactParts(parts: ReplyPart[]): ReplyPart[] {
    if (this.#keys.size === 0) return parts;
    const json = JSON.stringify(parts);
    const safe = this.redact(json);
    return safe === json ? parts : JSON.parse(safe);
  }

  /** Splits streamed text into what can be shown and a tail that may yet turn out to be the start of a key. */
  splitStreamed(text: string): [shown: string, held: string] {
    const safe = this.redact(text);
    let cut = safe.length;
    for (const key of this.#keys) {
      let at = safe.indexOf(key.charAt(0), safe.length - key.length);
      while (at >= 0 && !key.startsWith(safe.slice(at))) at = safe.indexOf(key.charAt(0), at + 1);
      if (at >= 0) cut = Math.min(cut, at);
    }
    return [safe.slice(0, cut), safe.slice(cut)];
  }
}
