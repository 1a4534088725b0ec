import Papa from "papaparse";
import { decodeText } from "./decode-text.ts";
import { formatOf } from "./format-of.ts";
import { openOffice } from "./office-archive.ts";
import { orDamaged, type Source, unreadable } from "./source.ts";
import { openWorkbook } from "./workbook.ts";

/** For code: a CSV's cells stay text, and a sheet's numbers are the stored ones, with no rounding or currency sign. */
export async function extractRows({
  source,
  sheet,
}: {
  source: Source;
  sheet?: string;
}): Promise<{ json: string; notes: string[] }> {
  const format = formatOf(source);
  if (format === "text") {
    const { text, notes } = decodeText(source);
    // Excel may name the delimiter in a first line, which is no row.
    const [hint = "", delimiter] = /^sep=(.)\n/.exec(text) ?? [];
    const { data, errors } = Papa.parse<string[]>(text.slice(hint.length), {
      delimiter,
      skipEmptyLines: "greedy",
      transform: (cell) => cell.trim(),
    });
    const broken = errors.find(({ type }) => type === "Quotes");
    if (broken) throw unreadable("damaged_file", source, `has a stray quotation mark in row ${(broken.row ?? 0) + 1}.`);
    const uneven = data.findIndex((row) => row.length !== data[0]?.length);
    if (uneven > 0)
      notes.push(`Row ${uneven + 1} has ${data[uneven]?.length} cells, but row 1 has ${data[0]?.length}.`);
    return { json: JSON.stringify(data), notes };
  }
  return orDamaged(source, async () => {
    const office = format === "office" ? openOffice(source) : undefined;
    if (office?.kind !== "xlsx") throw unreadable("unsupported_file", source, "is not a CSV or XLSX. Use files.read.");
    const { sheets, notes } = openWorkbook(source, office.parts);
    const names = sheets.map(({ name }) => name).join(", ");
    const chosen = sheets.find(({ name, hidden }) => (sheet === undefined ? !hidden : name === sheet));
    if (!chosen) throw unreadable("unsupported_file", source, `has no sheet ${sheet}. Its sheets are: ${names}.`);
    if (sheet === undefined && sheets.length > 1) notes.add(`Read the sheet ${chosen.name}, of: ${names}.`);
    const rows = chosen.rows("stored");
    return { json: JSON.stringify(rows), notes: [...notes] };
  });
}
