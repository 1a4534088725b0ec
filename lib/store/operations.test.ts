import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { databases, freshFolder, postgresOnly } from "../../test/support/database.ts";
import { events, message, openForTest, projection, summary } from "../../test/support/store-rows.ts";
import { Prisma } from "./generated/sqlite/client.ts";
import type { PrismaStore } from "./open-store.ts";
import { backupStore, moveToPostgres, restoreStore } from "./operations.ts";

const backupFile = () => join(freshFolder(), "backup.db");

/** Rows in every table: more than a page of them in one, and more than a page's bytes in another. */
async function fill(store: PrismaStore) {
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => void vi.unstubAllEnvs());
  await store.conversations.create(summary("c"), events(1, 2, "\u0000 \ud83d é"));
  await store.conversations.project([
    projection(summary("c"), 2, {
      sessions: [{ id: "chat", kind: "chat", worker: "lead" }],
      messages: [message("m", "hello")],
      boards: [{ id: "b", sessionId: "chat", kind: "skill" }],
      tasks: Array.from({ length: 600 }, (_, index) => ({ boardId: "b", id: `t${index}`, title: "", status: "done" })),
      spend: [{ month: "2027-01", usd: 0.1 + 0.2, tokens: 3e9 }],
    }),
  ]);
  await store.blobs.put("c", "large", new Uint8Array(4_200_000).fill(7));
  await store.blobs.put("c", "small", Uint8Array.of(0, 255));
  await store.privateWorkers.save("owner", "w", "source");
  const { prisma } = store;
  const expiresAt = new Date("2030-06-01T12:00:00.500Z");
  const [id, userId] = ["id", "owner"];
  await prisma.user.create({ data: { id: userId, name: "O", email: "o@example.com", emailVerified: true } });
  await prisma.authSession.create({ data: { id, userId, token: "t", expiresAt } });
  await prisma.account.create({ data: { id, userId, accountId: userId, providerId: "credential" } });
  await prisma.verification.create({ data: { id, identifier: "i", value: "v", expiresAt } });
  await prisma.rateLimit.create({ data: { id, key: "k", count: 1, lastRequest: 1_800_000_000_123n } });
  await prisma.apiToken.create({ data: { id, ownerId: userId, name: "n", hash: "h" } });
  await prisma.invitation.create({ data: { id, tokenHash: "h", email: "i@example.com", expiresAt } });
}

async function contents({ prisma }: PrismaStore) {
  const tables: Record<string, string[]> = {};
  for (const model of Object.values(Prisma.ModelName)) {
    const rows = await prisma[model.replace(/^./, (letter) => letter.toLowerCase())].findMany();
    expect(rows.length, `${model} needs a row in this test`).toBeGreaterThan(0);
    tables[model] = rows
      .map(({ bytes = [], lastRequest, ...row }) =>
        JSON.stringify([row, `${lastRequest}`, Buffer.from(bytes).toString("base64")]),
      )
      .sort();
  }
  return tables;
}

describe.each(databases)("a backup of $name", ({ create }) => {
  test("restores every row into either database, and never over data", async () => {
    const location = await create();
    const store = await openForTest(location);
    await fill(store);
    const file = backupFile();
    await backupStore(location, file);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    await expect(backupStore(location, file)).rejects.toMatchObject({ code: "store_occupied" });

    const expected = await contents(store);
    for (const database of databases) {
      const target = await database.create();
      await restoreStore(target, file);
      await expect(restoreStore(target, file)).rejects.toMatchObject({ code: "store_occupied" });
      const restored = await openForTest(target);
      expect(await contents(restored)).toEqual(expected);
      const expiresAt = new Date("2030-06-01T12:00:00.500Z");
      expect(await restored.prisma.invitation.count({ where: { expiresAt } })).toBe(1);
    }
    expect(readdirSync(dirname(file))).toEqual(["backup.db"]);
  });

  test("shows one moment while writes go on", async () => {
    const location = await create();
    const store = await openForTest(location);
    await store.conversations.create(summary("c0"), events(1));
    let writing = true;
    const writer = (async () => {
      for (let n = 1; writing; n++) await store.conversations.create(summary(`c${n}`), events(1));
    })();
    const file = backupFile();
    await backupStore(location, file);
    writing = false;
    await writer;
    const target = { dataDir: freshFolder() };
    await restoreStore(target, file);
    const { prisma } = await openForTest(target);
    expect(await prisma.commit.count()).toBe(await prisma.conversation.count());
  });

  test("is refused when there is nothing to back up", async () => {
    const file = backupFile();
    await expect(backupStore(await create(), file)).rejects.toMatchObject({ code: "store_missing" });
    expect(readdirSync(dirname(file))).toEqual([]);
  });
});

test("a restore refuses an empty, foreign or cut-off file", async () => {
  const location = { dataDir: freshFolder() };
  await openForTest(location);
  const file = backupFile();
  await backupStore(location, file);
  const target = { dataDir: freshFolder() };
  for (const bytes of [readFileSync(file).subarray(0, 20_000), "", "some notes ".repeat(100)]) {
    writeFileSync(file, bytes);
    await expect(restoreStore(target, file)).rejects.toMatchObject({ code: "store_foreign" });
  }
  expect(readdirSync(target.dataDir)).toEqual([]);
});

describe.each(postgresOnly)("a move to $name", ({ create }) => {
  test("copies every row once the server has stopped, and only into an empty database", async () => {
    const { dataDir, databaseUrl = "" } = await create();
    const move = () => moveToPostgres({ dataDir, databaseUrl });
    await expect(move()).rejects.toMatchObject({ code: "store_missing" });
    const store = await openForTest({ dataDir });
    await fill(store);
    const expected = await contents(store);
    await expect(move()).rejects.toMatchObject({ code: "store_in_use" });
    await store.close();

    expect(await move()).toEqual({ rows: Object.values(expected).flat().length });
    await expect(move()).rejects.toMatchObject({ code: "store_occupied" });
    expect(await contents(await openForTest({ dataDir, databaseUrl }))).toEqual(expected);
    expect(existsSync(join(dataDir, "muster.db"))).toBe(true);
  });
});
