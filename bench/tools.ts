import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pdfOf, spreadsheetOf } from "./documents.ts";
import { atSizes } from "./figures.ts";
import { errand, onStage, runToEnd, untilRunEnds } from "./stage.ts";

/** Each figure runs from a message to the answer that follows one call of the tool. */
export const tools = (): Promise<void> =>
  onStage(async ({ api, dir }) => {
    const reading = (
      what: string,
      sizes: [number, number],
      path: string,
      make: (n: number) => Uint8Array,
    ): Promise<void> =>
      atSizes(what, sizes, async (n) => {
        const id = await api.createSession("clerk");
        await api.fetch(`/api/sessions/${id}/files/${path}`, { method: "PUT", body: Buffer.from(make(n)) });
        return () =>
          untilRunEnds(api, id, () => api.act(id, "run", { message: errand("readFile", { path }, "Line 0") }));
      });
    const calling = (name: string, input: object, expected: string) => (): Promise<unknown> =>
      runToEnd(api, "clerk", errand(name, input, expected));

    await reading("readFile: a PDF of N pages", [1, 300], "long.pdf", pdfOf);
    await reading("readFile: a spreadsheet of N rows", [10, 100_000], "long.xlsx", spreadsheetOf);
    await atSizes("searchFolder: N files of 10 KB", [10, 10_000], async (n) => {
      for (let index = 0; index < n; index++) {
        const folder = join(dir, "archive", `${n}`, `${index % 100}`);
        mkdirSync(folder, { recursive: true });
        writeFileSync(
          join(folder, `${index}.md`),
          `${"Mostly hay.\n".repeat(850)}${index === n - 1 ? "A needle." : ""}`,
        );
      }
      return calling("searchFolder", { query: "needle", path: `archive/${n}` }, "A needle.");
    });
    await atSizes("calculate: a sum of N terms", [2, 1000], async (n) =>
      calling("calculate", { expression: Array(n).fill(21).join("+") }, `${21 * n}`),
    );
    await atSizes("runCode: a loop of N rounds", [10, 1_000_000], async (n) =>
      calling("runCode", { code: `let sum = 0; for (let i = 0; i < ${n}; i++) sum += 7; sum` }, `${7 * n}`),
    );
  });
