import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { BUILT_IN_KEYS } from "../../lib/tools/built-in-keys.ts";

export const SAMPLES = fileURLToPath(new URL("../fixtures/samples", import.meta.url));
export const expectedSamples = JSON.parse(readFileSync(join(SAMPLES, "expected.json"), "utf8"));
export const sample = (path) => readFileSync(join(SAMPLES, path), "utf8");

export const known = {
  tools: (key) => BUILT_IN_KEYS.includes(key),
  flows: ["em"],
  agents: { critic: { prompt: "You find faults. Be brief.", tools: ["fetch", "search"], model: "opus" } },
};

export const markdown = (head, body = "Body.") => `---\n${head}\n---\n${body}\n`;

export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

/** A folder with these files in it, removed when the test ends. */
export function folderWith(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "muster-definitions-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return writeFiles(dir, files);
}

/** Problems as `LINE: message fix` lines, to match against. */
export const told = (problems) => problems.map(({ line, message, fix }) => `${line}: ${message} ${fix}`).join("\n");
