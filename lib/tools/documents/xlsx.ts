import Papa from "papaparse";
import type { Parts } from "./office-archive.ts";
import type { Extracted, Source } from "./source.ts";
import { openWorkbook } from "./workbook.ts";

/** Every sheet as CSV under its name. A sheet may begin many pages in, so a note lists them all. */
export function extractXlsx(source: Source, parts: Parts): Extracted {
  const { sheets, notes } = openWorkbook(source, parts);
  const read = sheets.map(({ name, hidden, rows }) => {
    const cells = rows("shown");
    const label = `${name} (${hidden ? "hidden, " : ""}${cells.length} ${cells.length === 1 ? "row" : "rows"})`;
    return { label, csv: Papa.unparse(cells, { newline: "\n" }) };
  });
  if (read.every(({ csv }) => csv === "")) return { text: "", notes: [] };
  if (read.length > 1) notes.add(`Sheets: ${read.map(({ label }) => label).join(", ")}.`);
  return { text: read.map(({ label, csv }) => `## Sheet: ${label}\n${csv}\n`).join("\n"), notes: [...notes] };
}
