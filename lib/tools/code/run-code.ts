import { MessageChannel } from "node:worker_threads";
import { z } from "zod";
import { findFile, writeText } from "../conversation-files.ts";
import { defineTool } from "../define-tool.ts";
import { readDocument, readRows } from "../documents/read-document.ts";
import { runInThread } from "../threads/run-in-thread.ts";
import type { CatalogTool, ToolContext } from "../types.ts";
import type { FileReply, FileRequest } from "./sandbox.ts";

const SECONDS = 30;

export const runCode: CatalogTool = defineTool({
  description:
    `Runs JavaScript in a sandbox: no network, imports, timers or Intl; ${SECONDS} s; nothing kept between calls. ` +
    "Gives the last expression or returned value, and console.log output. The conversation's files: files.list(), " +
    "files.read(path) for the whole text, files.rows(path, sheet?) for a CSV or XLSX as arrays of cells, " +
    "files.write(path, text).",
  input: z.object({ code: z.string().min(1).max(1_000_000) }),
  readOnly: false,
  echoes: () => true,
  async execute({ code }, context) {
    const { port1, port2: port } = new MessageChannel();
    const answered = new Int32Array(new SharedArrayBuffer(4));
    const notes = new Set<string>();
    port1.on("message", async (request: FileRequest) => {
      port1.postMessage(await answer(request, context, notes));
      Atomics.store(answered, 0, 1);
      Atomics.notify(answered, 0);
    });
    const { result, logs, writes } = await runInThread(
      "runCode",
      { code, files: context.files.list(), port, answered },
      { lane: "code", seconds: SECONDS, what: "the code", signal: context.signal, port },
    ).finally(() => port1.close());
    // Files are saved only now, so code that fails leaves nothing half-written.
    for (const [path, text] of writes) await writeText(context.files, path, text);
    return {
      result,
      ...(logs && { logs }),
      ...(writes.size > 0 && { written: [...writes.keys()] }),
      ...(notes.size > 0 && { notes: [...notes] }),
    };
  },
});

async function answer(request: FileRequest, { files, signal }: ToolContext, notes: Set<string>): Promise<FileReply> {
  try {
    const file = findFile(files, request.path);
    const bytes = (): Promise<Uint8Array> => files.read(file);
    const read =
      request.as === "rows"
        ? await readRows(await bytes(), file.path, request.sheet, signal)
        : await readDocument(bytes, file.path, { blobId: file.blobId, signal, keepHtml: true });
    for (const note of read.notes) notes.add(`${file.path}: ${note}`);
    return { text: "json" in read ? read.json : read.pages.join("") };
  } catch (error) {
    return { error: (error as Error).message };
  }
}
