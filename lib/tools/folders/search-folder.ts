import { readFileSync, statSync } from "node:fs";
import { extractText } from "../documents/extract-document.ts";
import { splitIntoPages } from "../documents/pages.ts";
import { checkSize, mediaTypeOf } from "../file-path.ts";
import type { GrantedFolder } from "../types.ts";
import { type Entry, entriesOf, reasonOf, startingPoints } from "./locate.ts";

const MAX_MATCHES = 100;
const MAX_MATCHES_IN_A_FILE = 10;
const MAX_FILES_IN_NOTES = 10;
const CONTEXT_LENGTH = 120;
const BUDGET_MS = 30_000;

type Input = { folders: GrantedFolder[]; query: string; path?: string; regex?: boolean };
type Match = { path: string; page: number; line: number; text: string };
type Found = { matches: Match[]; namedFiles?: string[]; filesSearched: number; notes?: string[] };

/** Searches the same text that reading a file gives, so a match's page is the one to read. */
export async function searchFolder({ folders, query, path, regex }: Input): Promise<Found> {
  const pattern = compile(query, regex);
  const deadline = performance.now() + BUDGET_MS;
  const stack = startingPoints(folders, path).reverse();
  const perFile = stack.length === 1 && !stack[0]?.isDirectory ? MAX_MATCHES : MAX_MATCHES_IN_A_FILE;
  const matches: Match[] = [];
  const namedFiles: string[] = [];
  const gaps: string[] = [];
  let filesSearched = 0;
  while (stack.length > 0 && matches.length < MAX_MATCHES && performance.now() < deadline) {
    const entry = stack.pop() as Entry;
    try {
      if (entry.isDirectory) {
        for (const child of entriesOf(entry).reverse()) stack.push(child);
        continue;
      }
      if (namedFiles.length < MAX_MATCHES && entry.path.replace(/.*\//, "").search(pattern) >= 0)
        namedFiles.push(entry.path);
      checkSize(statSync(entry.real).size, entry.path);
      const source = {
        bytes: readFileSync(entry.real),
        name: entry.path,
        mediaType: mediaTypeOf(entry.path),
        keepHtml: true,
      };
      const { text, notes } = await extractText(source);
      filesSearched++;
      const found = findIn(text, pattern, perFile + 1);
      matches.push(...found.slice(0, perFile).map((match) => ({ path: entry.path, ...match })));
      if (found.length > perFile) gaps.push(`${entry.path} has more matches than the ${perFile} shown.`);
      gaps.push(...notes.filter((note) => note.includes("PDF pages")).map((note) => `${entry.path}: ${note}`));
    } catch (error) {
      const reason = reasonOf(error, entry.path);
      if (!/^(unsupported|empty)_file/.test(reason)) gaps.push(reason);
    }
  }
  const notes = gaps.slice(0, MAX_FILES_IN_NOTES);
  if (gaps.length > notes.length)
    notes.push(`${gaps.length - notes.length} more files were not searched or shown in full.`);
  if (stack.length > 0)
    notes.push(`The search stopped early, before ${stack.at(-1)?.path}. Narrow the query or the path.`);
  return { matches, ...(namedFiles.length > 0 && { namedFiles }), filesSearched, ...(notes.length > 0 && { notes }) };
}

/** In plain text, a space matches any white space, because a PDF breaks a phrase across lines. */
function compile(query: string, isRegex = false): RegExp {
  const source = isRegex
    ? query
    : query
        .trim()
        .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
        .replace(/\s+/g, "\\s+");
  try {
    return new RegExp(source, "gim");
  } catch (error) {
    throw new Error(`invalid_input: query: ${(error as Error).message}`);
  }
}

/** One match a line. */
function findIn(text: string, pattern: RegExp, limit: number): Omit<Match, "path">[] {
  const found: Omit<Match, "path">[] = [];
  let pageEnds: number[] | undefined;
  let [line, lineStart, end] = [1, 0, 0];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match && found.length < limit; match = pattern.exec(text)) {
    const { index } = match;
    for (let next = text.indexOf("\n", lineStart); next >= 0 && next < index; next = text.indexOf("\n", lineStart)) {
      [line, lineStart] = [line + 1, next + 1];
    }
    const newline = text.indexOf("\n", Math.max(index, pattern.lastIndex - 1));
    const lineEnd = newline < 0 ? text.length : newline;
    pageEnds ??= splitIntoPages(text).map((page) => (end += page.length));
    const excerpt = text.slice(
      Math.max(lineStart, index - CONTEXT_LENGTH),
      Math.min(lineEnd, index + 2 * CONTEXT_LENGTH),
    );
    found.push({
      page: pageEnds.findIndex((pageEnd) => index < pageEnd) + 1 || pageEnds.length,
      line,
      text: excerpt.trim(),
    });
    pattern.lastIndex = lineEnd + 1;
  }
  return found;
}
