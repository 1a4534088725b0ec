import { createRequire } from "node:module";
import { dirname } from "node:path";
import { getDocument, OPS, type PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { type Extracted, type Source, unreadable } from "./source.ts";

/** A scan often carries a little real text, such as a page number or the scanner's stamp. */
const MAX_STAMP_LENGTH = 80;
/** Finding a picture means decoding it, which is slow. After this many scans in a row, the next bare page is one too. */
const RUN_OF_SCANS = 3;
const PDFJS = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
const OPTIONS = {
  cMapUrl: `${PDFJS}/cmaps/`,
  standardFontDataUrl: `${PDFJS}/standard_fonts/`,
  wasmUrl: `${PDFJS}/wasm/`,
  isEvalSupported: false,
  stopAtErrors: true,
  verbosity: 0,
};

const FAULTS = {
  scanned: { mark: "a scan or picture, not read", note: "Scanned or picture-only PDF pages were not read" },
  damaged: { mark: "damaged, not read", note: "Damaged PDF pages were not read" },
  // PDF.js gives a page whose stream it cannot unpack as an empty one.
  blank: { mark: "no text", note: "PDF pages with no text, either blank or damaged" },
};

type Fault = keyof typeof FAULTS;
type Page = { number: number; text: string; fault?: Fault };

export async function extractPdf(source: Source): Promise<Extracted> {
  const pdf = await getDocument({ ...OPTIONS, data: new Uint8Array(source.bytes) }).promise.catch((error: Error) => {
    if (error.name !== "PasswordException") throw error;
    throw unreadable("encrypted_file", source, "is protected by a password. Save a copy without one.");
  });
  const pages: Page[] = [];
  try {
    for (let number = 1; number <= pdf.numPages; number++) {
      const amongScans = pages.slice(-RUN_OF_SCANS).filter(({ fault }) => fault === "scanned").length === RUN_OF_SCANS;
      pages.push(await readPage(pdf, number, amongScans).catch((): Page => ({ number, text: "", fault: "damaged" })));
    }
  } finally {
    await pdf.loadingTask.destroy();
  }
  if (pages.every(({ text }) => text === "")) throw withoutText(source, pages);
  return {
    text: pages
      .map(({ number, text, fault }) => `[PDF page ${number}${fault ? `: ${FAULTS[fault].mark}` : ""}]\n${text}\n`)
      .join("\n"),
    notes: Object.entries(FAULTS).flatMap(([fault, { note }]) => {
      const numbers = pages.filter((page) => page.fault === fault).map(({ number }) => number);
      return numbers.length > 0 ? [`${note}: ${asRanges(numbers)} of ${pages.length}.`] : [];
    }),
  };
}

function withoutText(source: Source, pages: Page[]): Error {
  const has = (fault: Fault): boolean => pages.some((page) => page.fault === fault);
  if (has("damaged")) return unreadable("damaged_file", source, "is damaged: no page can be read.");
  return has("scanned")
    ? unreadable("scanned_file", source, "is a scan: its pages are pictures with no text. It needs OCR first.")
    : unreadable("empty_file", source, "holds no text: its pages are blank or damaged.");
}

async function readPage(pdf: PDFDocumentProxy, number: number, amongScans: boolean): Promise<Page> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const printed = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
  // What was typed into a form is not part of the page's own text.
  const filledIn = (await page.getAnnotations())
    .filter(({ fieldName, fieldValue }) => fieldName && fieldValue?.length > 0 && fieldValue !== "Off")
    .map(({ alternativeText, fieldName, fieldValue }) => `${alternativeText || fieldName}: ${fieldValue}`);
  const text = [printed, ...new Set(filledIn)].join("\n").trim();
  if (text.length > MAX_STAMP_LENGTH) return { number, text };
  if (amongScans && text === "") return { number, text, fault: "scanned" };
  const pictures = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  const { fnArray } = await page.getOperatorList();
  page.cleanup();
  const isPicture = fnArray.some((op) => pictures.includes(op) || (text === "" && op === OPS.constructPath));
  return { number, text, fault: isPicture ? "scanned" : text === "" ? "blank" : undefined };
}

function asRanges(numbers: number[]): string {
  return numbers
    .map((number, i) =>
      numbers[i - 1] !== number - 1 ? `, ${number}` : numbers[i + 1] !== number + 1 ? `-${number}` : "",
    )
    .join("")
    .slice(2);
}
