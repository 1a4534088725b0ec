import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { documentFixture } from "../../../test/support/tool-context.ts";
import { MAX_FILE_BYTES } from "../file-path.ts";
import { splitIntoPages } from "./pages.ts";
import { readDocument } from "./read-document.ts";

const SALES = "Sales in Zürich rose by 12% in the third quarter.";

async function read(name: string, content: string | Uint8Array = documentFixture(name)) {
  const { pages, ...rest } = await readDocument(Buffer.from(content), name);
  return { text: pages.join(""), ...rest };
}

describe("PDF", () => {
  test("gives each page's text under its number", async () => {
    expect(await read("report.pdf")).toEqual({
      text: `[PDF page 1]\n${SALES}\n\n[PDF page 2]\nCosts fell, and the board approved the new budget.\n`,
      notes: [],
    });
  });

  test.each([
    ["form.pdf", "company: Northwind"],
    ["japanese.pdf", "売上は増加しました"],
    ["no-copying.pdf", SALES],
  ])("reads %s", async (name, text) => expect((await read(name)).text).toContain(text));

  test("says which pages are scans", async () => {
    expect((await read("partly-scanned.pdf")).notes).toEqual([expect.stringMatching(/^Scanned.*: 2-3, 5 of 5/)]);
  });

  test("says which page a damaged stream left without text", async () => {
    const damaged = documentFixture("report.pdf");
    damaged.write("0000000000", damaged.indexOf("stream\n") + 7);
    expect((await read("a.pdf", damaged)).notes).toEqual([expect.stringMatching(/damaged.*: 1 of 2/i)]);
  });

  test("is known by its content under any name", async () => {
    expect((await read("download", documentFixture("report.pdf"))).text).toContain(SALES);
  });
});

test("a DOCX keeps its headings, lists, tables and page header", async () => {
  const { text } = await read("memo.docx");
  expect(text).toMatch(/^# Budget memo\n\nSales in Zürich.*\n\n- +Hire two people/);
  expect(text).toContain("| Item | Cost |\n| --- | --- |\n| Rent \\| heat | 1,200 |");
  expect(text).toContain("[Page header: Draft, not for release]");
});

describe("XLSX", () => {
  test("gives every sheet, with dates and numbers as a person sees them", async () => {
    expect((await read("sales.xlsx")).text.split("\n")).toEqual([
      "## Sheet: Orders (3 rows)",
      "City,Day,Total,Share,Code,Account,Paid,Sum",
      '"Zürich, West",2024-03-04,"$1,234.57",12.5%,00042,123456789012345,TRUE,0.3',
      ",2024-12-31 18:30:00,,,,,,#DIV/0!",
      "",
      "## Sheet: Rates (hidden, 1 row)",
      "VAT,0.2",
      "",
    ]);
  });

  test("counts dates from 1904 when the file does, and names a formula that has no result", async () => {
    expect(await read("uncalculated-1904.xlsx")).toEqual({
      text: expect.stringContaining("2024-03-04,2,=B1*2"),
      notes: [expect.stringContaining("without a result")],
    });
  });
});

describe("text", () => {
  test.each(["utf8", "utf16le"] as const)("reads %s with a byte-order mark and Windows line ends", async (encoding) => {
    expect(await read("a.csv", Buffer.from("\ufeffcity\r\nZürich", encoding))).toEqual({
      text: "city\nZürich",
      notes: [],
    });
  });

  test("says so when characters were lost to another encoding", async () => {
    expect((await read("a.csv", Buffer.from("Zürich", "latin1"))).notes).toEqual([expect.stringContaining("UTF-8")]);
  });

  test("HTML becomes Markdown in the encoding that it declares", async () => {
    const html = '<meta charset="windows-1252"><title>T</title><script>x()</script><h2>Zürich</h2><p>snake_case';
    expect(await read("a.html", Buffer.from(html, "latin1"))).toEqual({
      title: "T",
      text: "## Zürich\n\nsnake_case",
      notes: [],
    });
  });

  test("pages join to the whole text and never split a character", () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom("a", "😀", "\n"), minLength: 1 }), (piece) => {
        const pages = splitIntoPages(piece.repeat(15_000));
        expect(pages.join("") === piece.repeat(15_000)).toBe(true);
        expect(pages.every((page) => page.isWellFormed() && page.length <= 20_000)).toBe(true);
      }),
      { seed: 5, numRuns: 50 },
    );
  });
});

describe("a file with no text to give is named as such", () => {
  const half = (name: string) => documentFixture(name).subarray(0, documentFixture(name).length / 2);
  const compound = (stream: string) =>
    Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from(stream, "utf16le")]);
  const bomb = (part: string, declaredSize: number) => {
    const zip = Buffer.from(zipSync({ [part]: new Uint8Array(400_000) }, { level: 0 }));
    zip.writeUInt32LE(declaredSize, zip.lastIndexOf("PK\x01\x02") + 24);
    return zip;
  };

  test.each([
    ["scanned.pdf", "scanned_file", undefined],
    ["scanned.docx", "scanned_file", undefined],
    ["encrypted.pdf", "encrypted_file", undefined],
    ["locked.xlsx", "encrypted_file", compound("EncryptedPackage")],
    ["blank.pdf", "empty_file", undefined],
    ["nothing.pdf", "empty_file", ""],
    ["spaces.txt", "empty_file", " \n"],
    ["cut.pdf", "damaged_file", half("report.pdf")],
    ["cut.docx", "damaged_file", half("memo.docx")],
    ["cut.xlsx", "damaged_file", half("sales.xlsx")],
    ["login-page.pdf", "damaged_file", "<html>Sign in</html>"],
    ["old.xls", "unsupported_file", compound("Workbook")],
    ["program.bin", "unsupported_file", "\x7fELF\0\0"],
    ["bomb.xlsx", "too_large", bomb("xl/workbook.xml", 400e6)],
    ["bomb.docx", "too_large", bomb("word/document.xml", 60e6)],
  ])("%s: %s", async (name, code, content) => {
    await expect(read(name, content)).rejects.toThrow(new RegExp(`^${code}: ${name} `));
  });

  test("a file over 50 MB is refused unread", async () => {
    await expect(readDocument(new Uint8Array(MAX_FILE_BYTES + 1), "a.txt")).rejects.toThrow(/^too_large/);
  });
});

test("a blob is loaded once, and one reader's abort does not fail another", async () => {
  const load = vi.fn(async () => Buffer.from("shared"));
  const stop = new AbortController();
  const first = readDocument(load, "a.txt", { blobId: "b", signal: stop.signal });
  const second = readDocument(load, "a.txt", { blobId: "b" });
  stop.abort(new Error("stopped"));
  await expect(first).rejects.toThrow("stopped");
  expect((await second).pages).toEqual(["shared"]);
  await readDocument(load, "a.txt", { blobId: "b" });
  expect(load).toHaveBeenCalledOnce();
});
