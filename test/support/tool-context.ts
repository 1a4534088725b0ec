import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { mediaTypeOf } from "../../lib/tools/file-path.ts";
import type { CatalogTool, FileInfo, ToolContext } from "../../lib/tools/types.ts";
import { holdsUrl } from "../../lib/tools/web/holds-url.ts";

/** A conversation that holds these attachments, and in which the user has said `supplied`. */
export function toolContext(attachments: Record<string, string | Uint8Array> = {}, supplied = ""): ToolContext {
  const newest = new Map<string, FileInfo>();
  const blobs = new Map<string, Uint8Array>();
  const save = (path: string, bytes: Uint8Array, source: FileInfo["source"]): FileInfo => {
    const version = (newest.get(path)?.version ?? 0) + 1;
    const file = { path, version, size: bytes.length, mediaType: mediaTypeOf(path), source, blobId: randomUUID() };
    newest.set(path, file);
    blobs.set(file.blobId, bytes);
    return file;
  };
  for (const [path, content] of Object.entries(attachments)) save(path, Buffer.from(content), "attachment");
  return {
    callId: "call_1",
    signal: new AbortController().signal,
    wasSupplied: (text) => holdsUrl(supplied, text),
    files: {
      list: () => [...newest.values()],
      read: async ({ blobId }) => blobs.get(blobId) as Uint8Array,
      write: async (path, bytes) => save(path, bytes, "deliverable"),
    },
  };
}

/** Parses and executes, as the engine does. Refused input rejects. */
export async function callTool(tool: CatalogTool | undefined, input: unknown, context = toolContext()) {
  if (!tool) throw new Error("The catalog has no such tool.");
  const parsed = await tool.parse(input);
  if (!parsed.ok) throw new Error(parsed.error);
  return tool.execute(parsed.value, context);
}

export function documentFixture(name: string): Buffer {
  return readFileSync(new URL(`../fixtures/documents/${name}`, import.meta.url));
}

/** A temporary folder with these files, removed when the test ends. */
export function folderWith(files: Record<string, string | Uint8Array>): string {
  const root = mkdtempSync(join(tmpdir(), "muster-tools-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** A loopback server that lives until the test ends, and counts the connections made to it. */
export async function serve(listener: RequestListener) {
  let connections = 0;
  const server = createServer(listener).on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, connections: () => connections };
}
