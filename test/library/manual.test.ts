import { readFileSync } from "node:fs";
import * as ai from "ai";
import { createJiti } from "jiti";
import * as musterboard from "musterboard";
import { expect, onTestFinished, test, vi } from "vitest";
import { scriptedModel } from "./scripted-model.ts";

const page = readFileSync(new URL("../../docs/library.md", import.meta.url), "utf8");
const examples = Array.from(page.matchAll(/```ts\n(.*?)```/gs), ([, code = ""]) => ({
  code,
  uses: /import \{ (.*) \} from "musterboard"/.exec(code)?.[1],
}));

test.each(examples)("the manual's example of $uses prints what it says", async ({ code }) => {
  const printed: unknown[] = [];
  vi.stubGlobal("model", (await scriptedModel()).model);
  const log = vi.spyOn(console, "log").mockImplementation((value) => printed.push(value));
  onTestFinished(() => log.mockRestore());
  const jiti = createJiti(import.meta.url, { fsCache: false, moduleCache: false, virtualModules: { ai, musterboard } });
  await jiti.evalModule(code, { filename: "/example.ts", async: true });
  const promised = Array.from(code.matchAll(/^console\.log\(.*\); \/\/ (.*)$/gm), ([, value = ""]) =>
    JSON.parse(value),
  );
  expect(promised).not.toEqual([]);
  expect(printed).toEqual(promised);
});
