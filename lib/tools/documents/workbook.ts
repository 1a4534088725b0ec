import { posix } from "node:path";
import { BUILT_IN_FORMATS, numberFormatter, type View } from "./cell-format.ts";
import type { Parts } from "./office-archive.ts";
import { readXml } from "./read-xml.ts";
import { type Source, unreadable } from "./source.ts";

/** One cell in a far column, or one long string used a million times, makes a small file unpack without bound. */
const MAX_CELLS = 20_000_000;
const MAX_CHARACTERS = 200_000_000;

type Cell = string | number | boolean;
type Sheet = { name: string; hidden: boolean; rows(view: View): Cell[][] };

/** `notes` grows as sheets are read. Rows that hold nothing are left out, and the rest are of one length. */
export function openWorkbook(source: Source, parts: Parts): { sheets: Sheet[]; notes: Set<string> } {
  const targets = new Map<string | undefined, Uint8Array | undefined>();
  readXml(parts["xl/_rels/workbook.xml.rels"], {
    open: (_, { Id, Type = "", Target = "" }) => {
      const part = parts[posix.resolve("/xl", Target).slice(1)];
      targets.set(Id, part).set(posix.basename(Type), part);
    },
  });
  const strings = readStrings(targets.get("sharedStrings"));
  const patterns = readPatterns(targets.get("styles"));
  const notes = new Set<string>();
  const sheets: Sheet[] = [];
  let from1904 = false;
  let cellsLeft = MAX_CELLS;
  let charactersLeft = MAX_CHARACTERS;

  function readSheet(part: Uint8Array | undefined, view: View): Cell[][] {
    if (!part) throw new Error("a sheet is missing");
    const formatters = patterns.map((pattern) => numberFormatter(pattern, view, from1904));
    const rows: Cell[][] = [];
    let row: Cell[] = [];
    let cell: Record<string, string> = {};
    let value = "";
    let formula: string | undefined;
    let column = -1;
    let width = 0;
    let inPhonetic = false;

    const valueOfCell = (): Cell => {
      if (value === "" && formula !== undefined && cell.t !== "str") {
        notes.add(
          "Formulas saved without a result are shown as =FORMULA. Saving the file in a spreadsheet fixes that.",
        );
        return `=${formula}`;
      }
      if (value === "") return "";
      if (cell.t === "s") return strings[Number(value)] ?? "";
      if (cell.t === "b") return view === "stored" ? value === "1" : value === "1" ? "TRUE" : "FALSE";
      if (cell.t && cell.t !== "n") return unescapeText(value);
      return formatters[Number(cell.s ?? 0)]?.(Number(value)) ?? Number(value);
    };
    readXml(part, {
      open: (tag, attributes) => {
        if (tag === "rPh") inPhonetic = true;
        if (tag !== "c") return;
        [cell, value, formula] = [attributes, "", undefined];
        column = attributes.r ? columnOf(attributes.r) : column + 1;
      },
      close: (tag, text) => {
        if (tag === "v" || (tag === "t" && !inPhonetic)) value += text;
        else if (tag === "f") formula = text;
        else if (tag === "rPh") inPhonetic = false;
        else if (tag === "c") {
          const content = valueOfCell();
          if (content !== "") row[column] = content;
          if (typeof content === "string") charactersLeft -= content.length;
        } else if (tag === "row") {
          if (row.length > 0) rows.push(row);
          width = Math.max(width, row.length);
          if (width * rows.length > cellsLeft || charactersLeft < 0) {
            throw unreadable("too_large", source, "holds more than 20 million cells or 200 million characters.");
          }
          [row, column] = [[], -1];
        }
      },
    });
    cellsLeft -= width * rows.length;
    return rows.map((cells) => Array.from({ length: width }, (_, i) => cells[i] ?? ""));
  }

  readXml(parts["xl/workbook.xml"], {
    open: (tag, { name = "", state = "visible", date1904, ...rest }) => {
      if (tag === "workbookPr") from1904 ||= date1904 === "1" || date1904 === "true";
      if (tag !== "sheet") return;
      const id = Object.entries(rest).find(([key]) => key.endsWith(":id"))?.[1];
      sheets.push({ name, hidden: state !== "visible", rows: (view) => readSheet(targets.get(id), view) });
    },
  });
  return { sheets, notes };
}

function readStrings(part: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  let runs: string[] = [];
  readXml(part, {
    close: (tag, text) => {
      if (tag === "t") runs.push(text);
      // A phonetic hint has one run, which is no part of the cell's text.
      if (tag === "rPh") runs.pop();
      if (tag !== "si") return;
      strings.push(unescapeText(runs.join("")));
      runs = [];
    },
  });
  return strings;
}

/** The number format of each cell style, by the style's index. */
function readPatterns(part: Uint8Array | undefined): string[] {
  const known = new Map(Object.entries(BUILT_IN_FORMATS));
  const patterns: string[] = [];
  let inCellStyles = false;
  readXml(part, {
    open: (tag, { numFmtId = "0", formatCode = "" }) => {
      if (tag === "numFmt") known.set(numFmtId, formatCode);
      if (tag === "cellXfs") inCellStyles = true;
      if (tag === "xf" && inCellStyles) patterns.push(known.get(numFmtId) ?? "");
    },
    close: (tag) => {
      if (tag === "cellXfs") inCellStyles = false;
    },
  });
  return patterns;
}

function columnOf(reference: string): number {
  let column = 0;
  for (let i = 0; i < 3 && reference.charCodeAt(i) >= 65; i++) column = column * 26 + reference.charCodeAt(i) - 64;
  return column - 1;
}

function unescapeText(text: string): string {
  return text.replace(/_x([0-9a-f]{4})_/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
