import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { freshFolder } from "../../test/support/database.ts";
import { events, message, openForTest, projection, summary } from "../../test/support/store-rows.ts";
import { sqliteFile } from "./data-folder.ts";
import { openStore } from "./open-store.ts";

const holds = (dataDir: string, text: string) =>
  ["", "-wal"].some((suffix) => readFileSync(sqliteFile(dataDir) + suffix).includes(text));

test("a second process is refused until the first is killed, and finds what that one stored", async () => {
  const dataDir = freshFolder();
  const script = `
    const { openStore } = await import(${JSON.stringify(new URL("./open-store.ts", import.meta.url))});
    const store = await openStore({ dataDir: process.argv[1] });
    await store.conversations.create(${JSON.stringify(summary("c"))}, [{ seq: 1 }]);
    await store.journal.append("c", [{ seq: 2 }]);
    process.stdin.on("end", store.close).resume();
    console.log("ready");`;
  const first = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", script, dataDir]);
  onTestFinished(() => void first.kill("SIGKILL"));
  await once(first.stdout, "data");
  await expect(openStore({ dataDir })).rejects.toMatchObject({
    code: "store_in_use",
    message: expect.stringContaining(dataDir),
  });
  first.kill("SIGKILL");
  await once(first, "exit");
  expect(await (await openForTest({ dataDir })).journal.read("c")).toEqual([{ seq: 1 }, { seq: 2 }]);
});

test("only its owner can enter the data folder", async () => {
  const dataDir = `${freshFolder()}/nested/.muster`;
  await openForTest({ dataDir });
  expect(statSync(dataDir).mode & 0o777).toBe(0o700);
});

test("a file that is no database is refused untouched", async () => {
  const dataDir = freshFolder();
  writeFileSync(sqliteFile(dataDir), "notes ".repeat(100));
  await expect(openStore({ dataDir })).rejects.toMatchObject({ code: "store_foreign" });
  expect(readFileSync(sqliteFile(dataDir), "utf8")).toBe("notes ".repeat(100));
});

test("a data folder that cannot be made is named", async () => {
  const dataDir = `${freshFolder()}/taken`;
  writeFileSync(dataDir, "");
  await expect(openStore({ dataDir })).rejects.toThrow(/cannot be written .*taken/);
});

test("a full disk refuses a write whole, and takes it once there is room", async () => {
  const { prisma, journal, conversations, blobs, privateWorkers } = await openForTest({ dataDir: freshFolder() });
  for (const id of ["large", "small"]) await conversations.create(summary(id), events(1));
  const text = "x".repeat(100_000);
  const writes = [
    () => journal.append("large", events(2, 3, text)),
    () => conversations.create(summary("new"), events(1, 1, text)),
    () => conversations.project([projection(summary("large"), 1, { messages: [message("m", text)] })]),
    () => blobs.put("large", "file", Buffer.from(text)),
    () => privateWorkers.save("owner", "w", text),
  ];
  await prisma.$queryRaw`PRAGMA max_page_count = 1`;
  const results = await Promise.allSettled([journal.append("small", events(2)), ...writes.map((write) => write())]);
  expect(results).toMatchObject([{ status: "fulfilled" }, ...writes.map(() => ({ reason: { code: "store_full" } }))]);
  expect(await journal.read("large")).toEqual(events(1));
  expect([await conversations.find("new"), await conversations.find("large")]).toMatchObject([
    undefined,
    { cursor: 0 },
  ]);
  await conversations.delete("small");

  await prisma.$queryRaw`PRAGMA max_page_count = 1000000`;
  for (const write of writes) await write();
  expect(await journal.read("large")).toHaveLength(3);
});

test("a deleted conversation's text is in neither the file nor the log, though its rows were moved about", async () => {
  const dataDir = freshFolder();
  const { journal, conversations, blobs } = await openForTest({ dataDir });
  const ids = Array.from({ length: 40 }, (_, index) => `c${index}`);
  const secret = (id: string, salt: number) => `${id} secret `.repeat(1 + ((salt * 7919) % 23));
  for (const id of ids) await conversations.create(summary(id), []);
  for (let round = 1; round <= 10; round++) {
    await Promise.all(ids.map((id, n) => journal.append(id, events(round, round, secret(id, round * n)))));
    await conversations.project(
      ids.map((id, n) =>
        projection(summary(id, { title: secret(id, round + n) }), round, {
          messages: [message(`m${round % 4}`, secret(id, round * n))],
        }),
      ),
    );
  }
  await blobs.put("c0", "file", Buffer.from("c0 secret ".repeat(5000)));
  for (const id of ids) {
    expect(holds(dataDir, `${id} secret`)).toBe(true);
    await conversations.delete(id);
    expect([holds(dataDir, `${id} secret`), holds(dataDir, `${id.toUpperCase()} SECRET`)], id).toEqual([false, false]);
  }
});

test("a deletion waits for a backup's reader before it empties the log, and writes go on meanwhile", async () => {
  const dataDir = freshFolder();
  const { conversations } = await openForTest({ dataDir });
  await conversations.create(summary("c"), events(1, 1, "secret"));
  const reader = new Sqlite(sqliteFile(dataDir), { readonly: true }).exec("BEGIN; SELECT * FROM Conversation");
  const deleting = conversations.delete("c");
  await expect.poll(() => conversations.find("c")).toBeUndefined();
  expect(await conversations.create(summary("other"), events(1))).toBe(true);
  reader.close();
  await deleting;
  expect(holds(dataDir, "secret")).toBe(false);
});

test("a large file is rewritten when the store closes, not while it serves", async () => {
  const dataDir = freshFolder();
  const store = await openForTest({ dataDir });
  await store.conversations.create(summary("c"), events(1, 1, "secret"));
  await store.blobs.put("c", "file", new Uint8Array(33 * 2 ** 20));
  await store.conversations.delete("c");
  expect(holds(dataDir, "secret")).toBe(false);
  expect(statSync(sqliteFile(dataDir)).size).toBeGreaterThan(2 ** 25);
  await store.close();
  expect(statSync(sqliteFile(dataDir)).size).toBeLessThan(2 ** 20);
});

test("a search finds each match once among thousands of conversations", async () => {
  const { prisma, conversations } = await openForTest({ dataDir: freshFolder() });
  await prisma.$executeRaw`
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2500)
    INSERT INTO Conversation (id, ownerId, worker, status, cursor, createdAt, updatedAt, inboxSize, searchText, title, inbox)
    SELECT 'c' || n, 'owner', 'w', 'idle', 0, 1, n / 7, 0, 'HAY', 'hay', '[]' FROM numbers`;
  const query = { ownerId: "owner", limit: 2400 };
  const found = await conversations.list({ ...query, search: "hay" });
  expect(found.map((row) => row.id)).toEqual((await conversations.list(query)).map((row) => row.id));
});
