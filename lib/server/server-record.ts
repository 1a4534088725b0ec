import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";

const recordSchema = z.object({ url: z.url(), pid: z.int().positive() });
export type ServerRecord = z.infer<typeof recordSchema>;

const pathIn = (dataDir: string): string => join(dataDir, "server.json");

export async function recordServer(dataDir: string, url: string): Promise<void> {
  await writeFileAtomic(pathIn(dataDir), `${JSON.stringify({ url, pid: process.pid })}\n`, { fsync: false });
}

/** The server that last started on this data, unless its process has ended. */
export async function findServer(dataDir: string): Promise<ServerRecord | undefined> {
  try {
    const record = recordSchema.parse(JSON.parse(await readFile(pathIn(dataDir), "utf8")));
    process.kill(record.pid, 0);
    return record;
  } catch {
    return undefined;
  }
}

/** Leaves the record of another node that shares the folder. */
export async function forgetServer(dataDir: string): Promise<void> {
  if ((await findServer(dataDir))?.pid === process.pid) await rm(pathIn(dataDir), { force: true });
}
