import { z } from "zod";
import { defineTool } from "./define-tool.ts";
import { pageInput, pageOf } from "./documents/pages.ts";
import { readDocument } from "./documents/read-document.ts";
import { checkFilePath, checkWrite } from "./file-path.ts";
import type { CatalogTool, ConversationFiles, FileInfo } from "./types.ts";

const MAX_NAMES_IN_ERROR = 30;

export const listFiles: CatalogTool = defineTool({
  description: "Lists this conversation's files: the user's attachments and what the team has written.",
  input: z.object({}),
  readOnly: true,
  echoes: () => true,
  execute: async (_, { files }) => ({
    files: files.list().map(({ path, size, source }) => ({ path, size, source })),
  }),
});

export const readFile: CatalogTool = defineTool({
  description:
    "Reads one of this conversation's files: PDF, DOCX, XLSX, HTML, any text, or an image. " +
    "Long text comes a page at a time, and `pages` says how many there are.",
  input: z.object({ path: z.string(), page: pageInput }),
  readOnly: true,
  echoes: ({ path }, { files }) => lookUp(files, path)?.source !== "attachment",
  async execute({ path, page }, { files, signal }) {
    const file = findFile(files, path);
    if (file.mediaType.startsWith("image/")) return { path: file.path, mediaType: file.mediaType, image: true };
    // The team reads its own HTML as written, so that it can edit it.
    const options = { blobId: file.blobId, signal, keepHtml: file.source === "deliverable" };
    return { path: file.path, ...pageOf(await readDocument(() => files.read(file), file.path, options), page) };
  },
});

export const writeFile: CatalogTool = defineTool({
  description:
    "Saves a text file (such as .md, .csv or .html) that the user can download and the team can read. " +
    "Writing to an existing path replaces its content and keeps the earlier version.",
  input: z.object({ path: z.string(), content: z.string() }),
  readOnly: false,
  echoes: () => true,
  async execute({ path, content }, { files }) {
    const file = await writeText(files, path, content);
    return { path: file.path, version: file.version, size: file.size };
  },
});

export function writeText(files: ConversationFiles, path: string, text: string): Promise<FileInfo> {
  return files.write(checkWrite(path, text, files.list()), new TextEncoder().encode(text));
}

export function findFile(files: ConversationFiles, given: string): FileInfo {
  const checked = checkFilePath(given);
  if (!checked.ok) throw new Error(checked.error);
  const file = lookUp(files, given);
  if (file) return file;
  const paths = files.list().map(({ path }) => path);
  const more = paths.length > MAX_NAMES_IN_ERROR ? ", and more (see listFiles)" : "";
  const known =
    paths.length > 0 ? `The files are: ${paths.slice(0, MAX_NAMES_IN_ERROR).join(", ")}${more}` : "It has none";
  throw new Error(`file_not_found: this conversation has no file ${checked.path}. ${known}.`);
}

/** Exactly, or else ignoring case and kinds of space when that leaves one: macOS names hold spaces no model types. */
function lookUp(files: ConversationFiles, given: string): FileInfo | undefined {
  const checked = checkFilePath(given);
  if (!checked.ok) return undefined;
  const fold = (path: string): string => path.normalize("NFKC").toLowerCase();
  const near = files.list().filter(({ path }) => fold(path) === fold(checked.path));
  return near.length === 1 ? near[0] : near.find(({ path }) => path === checked.path);
}
