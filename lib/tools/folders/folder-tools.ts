import { readFile } from "node:fs/promises";
import { z } from "zod";
import { defineTool } from "../define-tool.ts";
import { pageInput, pageOf } from "../documents/pages.ts";
import { readDocument } from "../documents/read-document.ts";
import { checkSize } from "../file-path.ts";
import { runInThread } from "../threads/run-in-thread.ts";
import type { CatalogTool, GrantedFolder } from "../types.ts";
import { locate, reasonOf } from "./locate.ts";

/** `granted` is asked on each call, so a folder that is taken back closes at once, in a running turn too. */
export function createFolderTools(
  granted: () => GrantedFolder[],
): Record<"listFolder" | "readFolderFile" | "searchFolder", CatalogTool> {
  const names = granted()
    .map(({ name }) => name)
    .join(", ");
  const pathRule = `A path starts with a folder's name: ${names}.`;
  return {
    listFolder: defineTool({
      description: `Lists the read-only folders that the owner shared, or one directory in them. ${pathRule}`,
      input: z.object({ path: z.string().optional(), page: pageInput }),
      readOnly: true,
      execute: (input, { signal }) =>
        runInThread(
          "listFolder",
          { ...input, folders: granted() },
          { lane: "quick", seconds: 30, what: "the listing", signal },
        ),
    }),
    readFolderFile: defineTool({
      description: `Reads a text, PDF, DOCX or XLSX file in a shared folder, a page at a time. ${pathRule}`,
      input: z.object({ path: z.string(), page: pageInput }),
      readOnly: true,
      async execute(input, { signal }) {
        try {
          const { path, real, isDirectory, stats } = locate(granted(), input.path);
          if (isDirectory) throw new Error(`invalid_path: ${path} is a directory. Use listFolder.`);
          checkSize(stats.size, path);
          const options = { blobId: `${real} ${stats.size} ${stats.ctimeMs}`, keepHtml: true, signal };
          return { path, ...pageOf(await readDocument(() => readFile(real), path, options), input.page) };
        } catch (error) {
          throw new Error(reasonOf(error, input.path));
        }
      },
    }),
    searchFolder: defineTool({
      description: `Finds text in the contents and names of the shared folders' files, ignoring case. ${pathRule}`,
      input: z.object({
        query: z
          .string()
          .max(1000)
          .refine((query) => query.trim() !== "", "must not be empty"),
        path: z.string().optional(),
        regex: z.boolean().optional(),
      }),
      readOnly: true,
      execute: (input, { signal }) =>
        runInThread(
          "searchFolder",
          { ...input, folders: granted() },
          { lane: "files", seconds: 60, what: "the search", signal },
        ),
    }),
  };
}
