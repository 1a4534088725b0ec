import { expect, test } from "vitest";
import { callTool, documentFixture, toolContext } from "../../../test/support/tool-context.ts";
import { runCode } from "./run-code.ts";

const run = (code: string, context = toolContext()) => callTool(runCode, { code }, context);

test.each([
  ["const a = 20; a + 22", 42],
  ["const a = await Promise.resolve(2); return { a }", { a: 2 }],
  ["(async () => 2n ** 64n)()", "18446744073709551616"],
  ["[0 / 0, new Set([1])]", ["NaN", [1]]],
  ["let nothing", null],
  ["[typeof fetch, typeof process, typeof require]", ["undefined", "undefined", "undefined"]],
])("%s gives its value", async (code, result) => expect(await run(code)).toEqual({ result }));

test("code reads the conversation's documents and writes files", async () => {
  const context = toolContext({ "memo.docx": documentFixture("memo.docx") });
  const code =
    'files.write("title.md", files.read("memo.docx").split("\\n")[0]); console.log(files.list()); files.read("title.md")';
  expect(await run(code, context)).toEqual({
    result: "# Budget memo",
    logs: '["memo.docx","title.md"]',
    written: ["title.md"],
  });
  expect(context.files.list()[1]).toMatchObject({ path: "title.md", size: 13 });
});

test("rows give a CSV's cells and a sheet's stored numbers", async () => {
  const context = toolContext({
    "a.csv": 'city;note\r\nBern;"a;\nb"\r\n',
    "sales.xlsx": documentFixture("sales.xlsx"),
  });
  const code = '[files.rows("a.csv")[1], files.rows("sales.xlsx")[1].slice(1, 4), files.rows("sales.xlsx", "Rates")]';
  expect((await run(code, context)).result).toEqual([
    ["Bern", "a;\nb"],
    ["2024-03-04", 1234.567, 0.125],
    [["VAT", 0.2]],
  ]);
});

test("failing code names its line, shows its output and saves nothing", async () => {
  const context = toolContext();
  const running = run('files.write("a.md", "x"); console.log("so far")\nnull.x', context);
  await expect(running).rejects.toThrow(/^code_failed: TypeError: .*\(line 2\)\nOutput so far:\nso far$/);
  expect(context.files.list()).toEqual([]);
});

test.each([
  ["a syntax error", "let (", /^code_failed: SyntaxError/],
  ["a missing file", 'files.read("a.txt")', /file_not_found/],
  ["a path that leaves the conversation", 'files.write("../a.md", "x")', /invalid_path/],
  ["a promise that never settles", "await new Promise(() => {})", /never settles/],
  ["endless recursion", "const f = () => f() + 1; f()", /^code_failed: .*stack/],
  ["filling the memory", "const all = []; for (;;) all.push(new Uint8Array(1 << 24))", /^out_of_memory/],
])("%s is an error", async (_, code, error) => await expect(run(code)).rejects.toThrow(error));

test("an endless loop leaves the server free, and stops when aborted", async () => {
  const stop = new AbortController();
  const context = { ...toolContext({ "a.txt": "A" }), signal: stop.signal };
  const { read } = context.files;
  context.files.read = (file) => read(file).finally(() => setImmediate(() => stop.abort(new Error("stopped"))));
  await expect(run('try { files.read("a.txt") } finally { for (;;); }', context)).rejects.toThrow("stopped");
});
