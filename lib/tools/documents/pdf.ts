import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { type Extracted, type Source, unreadable } from "./source.ts";

/** A scan often carries a little real text, such as a page number or the scanner's stamp. */
const MAX_STAMP_LENGTH = 40;

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = { number: number; text: string; fault?: "scanned" | "damaged" };

export async function extractPdf(source: Source): Promise<Extracted> {
  const pdf = await getDocumentProxy(new Uint8Array(source.bytes), { verbosity: 0, stopAtErrors: true }).catch(
    (error: Error) => {
      if (error.name !== "PasswordException") throw error;
      throw unreadable("encrypted_file", source, "is protected by a password. Save a copy without one.");
    },
  );
  const pages: Page[] = [];
  try {
    for (let number = 1; number <= pdf.numPages; number++) {
      pages.push(await readPage(pdf, number).catch((): Page => ({ number, text: "", fault: "damaged" })));
    }
  } finally {
    await pdf.loadingTask.destroy();
  }
  const numbersOf = (fault: Page["fault"]): number[] =>
    pages.filter((page) => page.fault === fault).map(({ number }) => number);
  const [scanned, damaged] = [numbersOf("scanned"), numbersOf("damaged")];
  if (pages.every(({ text }) => text === "")) {
    if (damaged.length > 0) throw unreadable("damaged_file", source, "is damaged: no page can be read.");
    if (scanned.length > 0)
      throw unreadable("scanned_file", source, "is a scan: its pages are pictures with no text. It needs OCR first.");
    return { text: "", notes: [] };
  }
  const marks = { scanned: ": a scan or picture, not read", damaged: ": damaged, not read" };
  return {
    text: pages
      .map(({ number, text, fault }) => `[PDF page ${number}${fault ? marks[fault] : ""}]\n${text}\n`)
      .join("\n"),
    notes: [
      ...(scanned.length > 0
        ? [`Scanned or picture-only PDF pages were not read: ${asRanges(scanned)} of ${pages.length}.`]
        : []),
      ...(damaged.length > 0 ? [`Damaged PDF pages were not read: ${asRanges(damaged)} of ${pages.length}.`] : []),
    ],
  };
}

async function readPage(pdf: Pdf, number: number): Promise<Page> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const printed = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
  // What was typed into a form is not part of the page's own text.
  const filledIn = (await page.getAnnotations())
    .filter(({ fieldName, fieldValue }) => fieldName && fieldValue?.length > 0 && fieldValue !== "Off")
    .map(({ alternativeText, fieldName, fieldValue }) => `${alternativeText || fieldName}: ${fieldValue}`);
  const text = [printed, ...new Set(filledIn)].join("\n").trim();
  if (text.length > MAX_STAMP_LENGTH) return { number, text };
  const { OPS } = await getResolvedPDFJS();
  const pictures = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  const { fnArray } = await page.getOperatorList();
  page.cleanup();
  const isPicture = fnArray.some((op) => pictures.includes(op) || (text === "" && op === OPS.constructPath));
  return { number, text, fault: isPicture ? "scanned" : undefined };
}

function asRanges(numbers: number[]): string {
  return numbers
    .map((number, i) =>
      numbers[i - 1] !== number - 1 ? `, ${number}` : numbers[i + 1] !== number + 1 ? `-${number}` : "",
    )
    .join("")
    .slice(2);
}
