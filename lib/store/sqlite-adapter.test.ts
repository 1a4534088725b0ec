import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { freshFolder } from "../../test/support/database.ts";
import { events, openForTest, summary } from "../../test/support/store-rows.ts";
import { sqliteFile } from "./data-folder.ts";

const worker = (id: string) => ({ data: { ownerId: "owner", id, source: "" } });

test("an acknowledged write survives the rollback of an unrelated transaction", async () => {
  const { prisma, journal, conversations } = await openForTest({ dataDir: freshFolder() });
  await conversations.create(summary("c"), events(1));
  let outside: Promise<unknown> | undefined;
  const doomed = prisma.$transaction(async (inside) => {
    outside = Promise.all([prisma.privateWorker.create(worker("kept")), journal.append("c", events(2))]);
    for (let n = 0; n < 5; n++) {
      await inside.privateWorker.create(worker(`lost ${n}`));
      await new Promise(setImmediate);
    }
    throw new Error("roll back");
  });
  await expect(doomed).rejects.toThrow("roll back");
  await outside;
  expect(await prisma.privateWorker.findMany()).toMatchObject([{ id: "kept" }]);
  expect(await journal.read("c")).toEqual(events(1, 2));
});

test("every commit to the write-ahead log is fsynced, after a reopening too", async () => {
  const location = { dataDir: freshFolder() };
  await (await openForTest(location)).close();
  const { prisma } = await openForTest(location);
  const [settings] = await prisma.$queryRaw<object[]>`SELECT * FROM pragma_journal_mode, pragma_synchronous`;
  expect(Object.values(settings).map(String)).toEqual(["wal", "2"]);
});

test("a transaction holds the write lock from its start", async () => {
  const dataDir = freshFolder();
  const { prisma } = await openForTest({ dataDir });
  const other = new Sqlite(sqliteFile(dataDir), { timeout: 0 });
  await prisma.$transaction(async (inside) => {
    await inside.privateWorker.count();
    expect(() => other.exec("INSERT INTO PrivateWorker VALUES ('a', 'b', 'c')")).toThrow("locked");
    await inside.privateWorker.create(worker("written"));
  });
  other.close();
  expect(await prisma.privateWorker.count()).toBe(1);
});

test("a loop of queries lets timers run", async () => {
  const { prisma, conversations } = await openForTest({ dataDir: freshFolder() });
  await prisma.$connect();
  for (const query of [() => prisma.privateWorker.count(), () => conversations.find("c")]) {
    let fired = false;
    setTimeout(() => {
      fired = true;
    });
    for (let n = 0; n < 20_000 && !fired; n++) await query();
    expect(fired).toBe(true);
  }
});

test("a transaction that gives up waiting for its turn leaves the connection free", async () => {
  const { prisma } = await openForTest({ dataDir: freshFolder() });
  await prisma.$transaction(async () => {
    await expect(prisma.$transaction(async () => {}, { maxWait: 1 })).rejects.toMatchObject({ code: "P2028" });
  });
  await prisma.$transaction([prisma.privateWorker.create(worker("written"))]);
  expect(await prisma.privateWorker.count()).toBe(1);
});
