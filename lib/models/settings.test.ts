import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { endpointOf } from "./route.ts";
import { openSettings } from "./settings.ts";

const apiKey = "sk-stored-0123456789";
const baseUrl = "http://127.0.0.1:1/v1";

function workspace(env = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), "settings-"));
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  const reopen = (later = {}) => openSettings({ dataDir, env: later });
  return { store: reopen(env), reopen, file: join(dataDir, "settings.json") };
}

test("a change is stored for the owner alone, and the view holds no key", () => {
  const { store, reopen, file } = workspace();
  const view = store.update({
    providers: { openai: { apiKey } },
    search: { provider: "brave", apiKey },
    budget: { usd: 9 },
  });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(JSON.stringify(view)).not.toContain(apiKey);
  expect(view).toMatchObject({ search: { hasKey: true }, budget: { tokens: 2_000_000, usd: 9, calls: 2_000 } });
  expect(view.providers[0]).toMatchObject({ name: "openai", hasKey: true, connected: true });
  expect(endpointOf("openai", reopen().current())).toMatchObject({ apiKey, wire: "responses" });
  expect(store.update({ providers: { openai: null }, budget: { usd: null } }).budget.usd).toBe(5);
  expect(store.current().providers).toEqual({});
});

test("the environment wins, as people paste it, and is never written to the file", () => {
  const env = {
    OPENAI_API_KEY: ' "sk-env"\n',
    OPENAI_BASE_URL: ` ${baseUrl}/ `,
    MUSTER_MODEL: "openai/a",
    TAVILY_API_KEY: "tv",
  };
  const { store, file } = workspace({ ...env, ANTHROPIC_API_KEY: " " });
  const { fixed } = store.update({ defaultModel: "openai/b" });
  expect(endpointOf("openai", store.current())).toMatchObject({ apiKey: "sk-env", baseUrl, wire: "chat" });
  expect(store.current()).toMatchObject({ defaultModel: "openai/a", search: { provider: "tavily", apiKey: "tv" } });
  expect(Object.values(fixed).sort()).toEqual(Object.keys(env).sort());
  expect(readFileSync(file, "utf8")).not.toContain("sk-env");
  expect(() => workspace({ OLLAMA_BASE_URL: "localhost:11434" })).toThrow(/OLLAMA_BASE_URL.*http:/);
});

test("a key never follows its provider to a new address", () => {
  const { store, reopen } = workspace();
  store.update({ providers: { openai: { apiKey } }, search: { provider: "brave", apiKey } });
  store.update({ providers: { openai: { maxInFlight: 2 } } });
  expect(store.current().providers.openai?.apiKey).toBe(apiKey);
  expect(reopen({ OPENAI_BASE_URL: baseUrl }).current().providers.openai?.apiKey).toBeUndefined();

  store.update({ providers: { openai: { baseUrl } }, search: { baseUrl } });
  expect(JSON.stringify(store.current())).not.toContain(apiKey);
  expect(reopen({ OPENAI_API_KEY: "sk-env" }).current().providers.openai?.baseUrl).toBeUndefined();

  store.update({ providers: { openai: { apiKey, baseUrl: `${baseUrl}2` } } });
  store.update({ providers: { openai: { baseUrl: `${baseUrl}2/chat/completions` } } });
  expect(store.current().providers.openai?.apiKey).toBe(apiKey);
});

test("a key typed while the environment sets the address stays with that address", () => {
  const { store, reopen } = workspace({ OPENAI_BASE_URL: baseUrl });
  store.update({ providers: { openai: { apiKey } } });
  for (const each of [store, reopen()]) expect(each.current().providers.openai).toEqual({ apiKey, baseUrl });
});

test.each([
  [{ budget: { usd: -1 } }, "budget.usd"],
  [{ providers: { "My Lab": { baseUrl } } }, "lower-case"],
  [{ providers: { lab: { apiKey } } }, "address"],
  [{ providers: { lab: { baseUrl: "http://me:secret@127.0.0.1" } } }, "no password"],
  [{ folders: ["/a", "/b"].map((path) => ({ name: "docs", path })) }, "same name"],
])("the patch %j is refused with its cause", (patch, cause) => {
  const { store } = workspace();
  const before = store.current();
  expect(() => store.update(patch)).toThrow(cause);
  expect(store.current()).toBe(before);
});

test("an edit on disk applies at once, and a damaged file is named and left alone", () => {
  const { store, reopen, file } = workspace();
  writeFileSync(file, '\uFEFF{\r\n"budget": { "usd": 1 } }');
  expect(store.current().budget.usd).toBe(1);

  const damaged = `{ "providers": { "openai": { "apiKey": ${apiKey} } } }`;
  writeFileSync(file, damaged);
  expect(store.current().budget.usd).toBe(1);
  expect(store.view().problem).toContain(`${file} is damaged`);
  expect(store.view().problem).not.toContain("sk-");
  expect(() => store.update({ budget: { usd: 2 } })).toThrow("damaged");
  expect(reopen).toThrow("damaged");
  expect(readFileSync(file, "utf8")).toBe(damaged);

  writeFileSync(file, "{}");
  expect(store.view().problem).toBeUndefined();
});
