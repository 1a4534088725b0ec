import { z } from "zod";
import type { DocumentText } from "../types.ts";

const PAGE_LENGTH = 20_000;

export const pageInput: z.ZodOptional<z.ZodInt> = z.int().min(1).optional();

/** Cuts after a line where it can, and never inside a character. */
export function splitIntoPages(text: string): string[] {
  const pages: string[] = [];
  let start = 0;
  while (text.length - start > PAGE_LENGTH) {
    const most = text.slice(start, start + PAGE_LENGTH);
    const lineEnd = most.lastIndexOf("\n") + 1;
    const endsMidCharacter = (text.codePointAt(start + PAGE_LENGTH - 1) ?? 0) > 0xffff;
    const length = lineEnd > PAGE_LENGTH / 2 ? lineEnd : PAGE_LENGTH - Number(endsMidCharacter);
    pages.push(most.slice(0, length));
    start += length;
  }
  return [...pages, text.slice(start)];
}

type Page = { title?: string; page: number; pages: number; notes?: string[]; text: string };

export function pageOf({ pages, notes, title }: DocumentText, page = 1): Page {
  const text = pages[page - 1];
  if (text === undefined) throw new Error(`no_such_page: there is no page ${page}. The last is ${pages.length}.`);
  return { ...(title && { title }), page, pages: pages.length, ...(notes.length > 0 && { notes }), text };
}
