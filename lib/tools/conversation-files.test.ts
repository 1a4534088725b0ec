import { expect, test } from "vitest";
import { callTool, toolContext } from "../../test/support/tool-context.ts";
import { listFiles, readFile, writeFile } from "./conversation-files.ts";

test("a written file can be listed and read, and an overwrite is a new version", async () => {
  const context = toolContext({ "brief.txt": "Brief" });
  await callTool(writeFile, { path: "./out/report.html", content: "<b>one</b>" }, context);
  expect(await callTool(writeFile, { path: "out/report.html", content: "<b>two</b>" }, context)).toMatchObject({
    version: 2,
  });
  expect(await callTool(readFile, { path: "out/report.html" }, context)).toMatchObject({
    text: "<b>two</b>",
    pages: 1,
  });
  expect((await callTool(listFiles, {}, context)).files).toEqual([
    { path: "brief.txt", size: 5, source: "attachment" },
    { path: "out/report.html", size: 10, source: "deliverable" },
  ]);
});

test("a long file comes in pages that end at lines and join to the whole", async () => {
  const text = Array.from({ length: 5000 }, (_, i) => `line ${i}\n`).join("");
  const context = toolContext({ "log.txt": text });
  const pages = await Promise.all([1, 2, 3].map((page) => callTool(readFile, { path: "log.txt", page }, context)));
  expect(pages[0]).toMatchObject({ page: 1, pages: 3, text: expect.stringMatching(/\n$/) });
  expect(pages.map((page) => page.text).join("")).toBe(text);
  await expect(callTool(readFile, { path: "log.txt", page: 4 }, context)).rejects.toThrow("The last is 3");
});

test("an image gives a note, and is found although its name holds a narrow space", async () => {
  const path = "Shot 9.41\u202fAM.png";
  const note = await callTool(readFile, { path: "shot 9.41 am.png" }, toolContext({ [path]: "x" }));
  expect(note).toEqual({ path, mediaType: "image/png", image: true });
});

test("a missing file's error lists those that exist", async () => {
  const reading = callTool(readFile, { path: "b.txt" }, toolContext({ "a.txt": "A" }));
  await expect(reading).rejects.toThrow(/^file_not_found: .*The files are: a.txt/);
});

test.each(["../a.md", "/a.md"])("%s can be neither read nor written", async (path) => {
  await expect(callTool(readFile, { path })).rejects.toThrow(/^invalid_path/);
  await expect(callTool(writeFile, { path, content: "x" })).rejects.toThrow(/^invalid_path/);
});

test("text is saved neither over an attachment nor under a binary format's name", async () => {
  const context = toolContext({ "a.md": "A" });
  await expect(callTool(writeFile, { path: "a.md", content: "x" }, context)).rejects.toThrow("user's attachment");
  await expect(callTool(writeFile, { path: "a.docx", content: "x" }, context)).rejects.toThrow("only text");
});

test("reading a deliverable echoes a model, and reading an attachment does not", async () => {
  const context = toolContext({ "a.md": "A" });
  await callTool(writeFile, { path: "b.md", content: "B" }, context);
  expect(["a.md", "b.md"].map((path) => readFile.echoes?.({ path }, context))).toEqual([false, true]);
});
