import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { z } from "zod";
import { defineTool } from "../define-tool.ts";
import { pageInput, pageOf } from "../documents/pages.ts";
import { readDocument } from "../documents/read-document.ts";
import { isTextType, MAX_FILE_BYTES, mediaTypeOf } from "../file-path.ts";
import type { CatalogTool, ToolContext, ToolSettings } from "../types.ts";
import type { Download } from "./download.ts";
import { parseWebUrl, webApproval } from "./web-url.ts";

const MAX_RAW_BYTES = 5 * 1024 * 1024;
const SECONDS = 45;

const url = z.string().refine((text) => text.length <= 8000 && parseWebUrl(text), "expected an http or https URL");

export function createWebTools(settings: () => ToolSettings): { httpGet: CatalogTool; fetch: CatalogTool } {
  async function get(given: string, maxBytes: number, signal: AbortSignal): Promise<Download> {
    const { download } = await import("./download.ts");
    const { privateHosts } = settings();
    return download(parseWebUrl(given) as URL, { privateHosts, maxBytes, seconds: SECONDS, signal });
  }
  const approval = (input: { url: string }, context: ToolContext): string | undefined =>
    webApproval(input.url, context, settings());

  return {
    httpGet: defineTool({
      description: "GETs a URL and gives the body as sent. For APIs and raw text; to read a page or PDF, use fetch.",
      input: z.object({ url }),
      readOnly: true,
      approval,
      async execute(input, { signal }) {
        const { bytes, charset, mediaType, ...rest } = await get(input.url, MAX_RAW_BYTES, signal);
        if (!isTextType(mediaType) && !charset && !isUtf8(bytes)) {
          throw new Error(
            `unsupported_file: the reply is ${mediaType || "binary"}, not text. For a document, use fetch.`,
          );
        }
        const { decodeText } = await import("../documents/decode-text.ts");
        return {
          ...rest,
          contentType: mediaType,
          body: decodeText({ bytes, name: rest.url, mediaType, charset }).text,
        };
      },
    }),
    fetch: defineTool({
      description:
        "Reads a web page, PDF, DOCX or XLSX at a URL as Markdown or text. Runs no JavaScript. " +
        "Long text comes a page at a time, and `pages` says how many there are.",
      input: z.object({ url, page: pageInput }),
      readOnly: true,
      approval,
      async execute(input, { signal }) {
        const { bytes, charset, url, ...reply } = await get(input.url, MAX_FILE_BYTES, signal);
        const mediaType = reply.mediaType || mediaTypeOf(new URL(url).pathname);
        const blobId = createHash("sha256").update(bytes).digest("hex");
        const document = await readDocument(bytes, url, { blobId, mediaType, charset, url, signal });
        return { url, ...pageOf(document, input.page) };
      },
    }),
  };
}
