import { expect, onTestFinished, test } from "vitest";
import { callTool, folderWith } from "../../test/support/tool-context.ts";
import { BUILT_IN_KEYS } from "./built-in-keys.ts";
import { createCatalog } from "./catalog.ts";
import { calculate } from "./code/calculate.ts";
import type { ToolSettings } from "./types.ts";

function open(custom = {}) {
  const settings: ToolSettings = { privateHosts: [], folders: [] };
  const catalog = createCatalog({ workspaceDir: folderWith({ "docs/a.md": "A" }), settings: () => settings, custom });
  onTestFinished(catalog.close);
  return { settings, catalog };
}

test("search and the folder tools are on offer only while they are set up", async () => {
  const { settings, catalog } = open();
  await catalog.ready;
  const before = catalog.current();
  expect([...before.keys()]).toEqual([
    "httpGet",
    "fetch",
    "calculate",
    "runCode",
    "listFiles",
    "readFile",
    "writeFile",
  ]);
  settings.search = { provider: "searxng" };
  expect(catalog.current()).toBe(before);
  expect(catalog.status()).toEqual({ search: false, mcp: [] });

  settings.search.baseUrl = "http://search.invalid";
  settings.folders = [{ name: "docs", path: "docs" }];
  expect(new Set(catalog.current().keys())).toEqual(new Set(BUILT_IN_KEYS));
  expect(catalog.status().search).toBe(true);
});

test("a folder that is taken back closes at once, for a turn that still holds the tool", async () => {
  const { settings, catalog } = open();
  settings.folders = [{ name: "docs", path: "docs" }];
  const tool = catalog.current().get("readFolderFile");
  expect(await callTool(tool, { path: "docs/a.md" })).toMatchObject({ text: "A" });
  settings.folders = [];
  await expect(callTool(tool, { path: "docs/a.md" })).rejects.toThrow(/^unknown_folder/);
});

test("the app's own tool replaces a built-in one of the same key", () => {
  expect(open({ httpGet: calculate }).catalog.current().get("httpGet")).toBe(calculate);
});
