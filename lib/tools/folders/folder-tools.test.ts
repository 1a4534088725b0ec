import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { callTool, documentFixture, folderWith } from "../../../test/support/tool-context.ts";
import { createFolderTools } from "./folder-tools.ts";

function grant(files: Record<string, string | Uint8Array>, inner = ".") {
  const root = folderWith(files);
  return { root, ...createFolderTools(() => [{ name: "repo", path: join(root, inner) }]) };
}

function guardedRepository() {
  const hidden = [
    ".env",
    "src/.ENV.local",
    ".muster/token",
    "tls.pem",
    "build/out.js",
    "src/a.log",
    "src/local.txt",
    "top.tmp",
  ];
  const granted = grant(
    {
      ...Object.fromEntries(hidden.map((path) => [`repo/${path}`, "needle"])),
      "outside/private.txt": "needle",
      "repo-other/private.txt": "needle",
      ".git/HEAD": "",
      ".gitignore": "*.tmp",
      "repo/.gitignore": "build/\r\n*.log\r\n!.env\r\n",
      "repo/src/.gitignore": "/local.txt\n!kept.log",
      "repo/src/kept.log": "first\na Needle here\n",
    },
    "repo",
  );
  const links = {
    out: "../outside",
    "sibling.txt": "../repo-other/private.txt",
    "env.txt": ".env",
    "alias.txt": "src/kept.log",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(granted.root, "repo", name));
  return { ...granted, hidden };
}

test("listing and search show nothing ignored, secret or outside", async () => {
  const { listFolder, searchFolder } = guardedRepository();
  expect((await callTool(listFolder, {})).paths).toEqual([
    "repo/.gitignore",
    "repo/src/",
    "repo/src/.gitignore",
    "repo/src/kept.log",
  ]);
  expect((await callTool(searchFolder, { query: "needle" })).matches).toEqual([
    { path: "repo/src/kept.log", page: 1, line: 2, text: "a Needle here" },
  ]);
});

test("every tool refuses `..`, an absolute path, a symlink out, and an ignored or secret file", async () => {
  const { root, hidden, ...tools } = guardedRepository();
  const refused = [...hidden, "../outside/private.txt", "out", "out/private.txt", "sibling.txt", "env.txt"];
  for (const path of [
    ...refused.map((rest) => `repo/${rest}`),
    join(root, "outside/private.txt"),
    "repo-other/private.txt",
  ]) {
    for (const tool of Object.values(tools)) {
      await expect(callTool(tool, { path, query: "needle" }), path).rejects.toThrow(
        /^(invalid_path|file_not_found|unknown_folder)/,
      );
    }
  }
});

test("a symlink that stays inside is read, and a change on disk shows at once", async () => {
  const { root, readFolderFile } = guardedRepository();
  expect((await callTool(readFolderFile, { path: "repo/alias.txt" })).text).toContain("Needle");
  writeFileSync(join(root, "repo/src/kept.log"), "changed");
  expect((await callTool(readFolderFile, { path: "repo/alias.txt" })).text).toBe("changed");
});

test("a folder that its repository ignores can still be granted", async () => {
  const { listFolder } = grant({ ".git/HEAD": "", ".gitignore": "data/", "data/a.txt": "A" }, "data");
  expect((await callTool(listFolder, {})).paths).toEqual(["repo/a.txt"]);
});

test("search looks inside documents and at names, and says what it could not read", async () => {
  const { searchFolder } = grant({ "a.docx": documentFixture("memo.docx"), "zürich.xlsx": "damaged", "b.png": "x" });
  expect(await callTool(searchFolder, { query: "ZÜRICH" })).toEqual({
    matches: [expect.objectContaining({ path: "repo/a.docx", text: expect.stringContaining("Zürich") })],
    namedFiles: ["repo/zürich.xlsx"],
    filesSearched: 1,
    notes: [expect.stringMatching(/^damaged_file: repo\/zürich.xlsx/)],
  });
});

test("a match names the page to read, and a query is a pattern only when asked", async () => {
  const { searchFolder, readFolderFile } = grant({ "a.txt": `${"filler\n".repeat(4000)}f(1)\nf1\n` });
  expect((await callTool(searchFolder, { query: "f(1)" })).matches).toMatchObject([{ page: 2, line: 4001 }]);
  expect((await callTool(searchFolder, { query: "f(1)", regex: true })).matches).toMatchObject([{ line: 4002 }]);
  expect((await callTool(readFolderFile, { path: "repo/a.txt", page: 2 })).text).toContain("f(1)");
  await expect(callTool(searchFolder, { query: "f(", regex: true })).rejects.toThrow(/^invalid_input: query/);
});

test("a large folder is listed in pages, and a search that stops early says so", async () => {
  const { listFolder, searchFolder } = grant(
    Object.fromEntries(Array.from({ length: 301 }, (_, i) => [`${1000 + i}.txt`, "x y"])),
  );
  expect(await callTool(listFolder, { page: 2 })).toEqual({ paths: ["repo/1300.txt"], page: 2, pages: 2 });
  expect((await callTool(searchFolder, { query: "y" })).notes).toEqual([expect.stringContaining("stopped early")]);
});
