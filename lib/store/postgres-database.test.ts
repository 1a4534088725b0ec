import { describe, expect, onTestFinished, test } from "vitest";
import { freshFolder, postgresOnly } from "../../test/support/database.ts";
import { runSql, startPostgres } from "../../test/support/postgres-server.ts";
import { events, message, openForTest, projection, summary } from "../../test/support/store-rows.ts";
import { openStore } from "./open-store.ts";

const UNAVAILABLE = { code: "store_unavailable" };
const DROP_CONNECTIONS = `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
  WHERE datname = current_database() AND pid <> pg_backend_pid()`;

describe.each(postgresOnly)("on $name", ({ create }) => {
  test("nodes that start together migrate once, and only one wins each number", async () => {
    const location = await create();
    const nodes = await Promise.all([1, 2, 3].map(() => openForTest(location)));
    const ids = ["a", "b", "c", "d"];
    for (const id of ids) await nodes[0].conversations.create(summary(id), []);
    for (let seq = 1; seq <= 10; seq++) {
      const results = await Promise.allSettled(
        nodes.flatMap((node) => ids.map((id) => node.journal.append(id, events(seq)))),
      );
      const codes = results.flatMap((result) => (result.status === "rejected" ? result.reason.code : []));
      expect(codes).toEqual(Array(8).fill("store_fenced"));
    }
  });

  test("a deletion that races with appends fences only its own conversation", async () => {
    const location = await create();
    const [writer, deleter] = [await openForTest(location), await openForTest(location)];
    for (const id of ["doomed", "kept"]) await writer.conversations.create(summary(id), []);
    let racing: Promise<unknown> | undefined;
    await deleter.prisma.$transaction(async (inside) => {
      await inside.conversation.delete({ where: { id: "doomed" } });
      racing = Promise.allSettled(["doomed", "kept"].map((id) => writer.journal.append(id, events(1))));
      const waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
      await expect.poll(() => runSql(location.databaseUrl, waiting)).toHaveLength(1);
    });
    expect(await racing).toMatchObject([{ reason: { code: "store_fenced" } }, { status: "fulfilled" }]);
  });

  test("connections dropped while idle or inside a transaction are replaced", async () => {
    const location = await create();
    const { prisma, conversations } = await openForTest(location);
    await Promise.all(["a", "b", "c"].map((id) => conversations.create(summary(id), [])));
    const cutOff = prisma.$transaction(async (inside) => {
      await inside.conversation.deleteMany();
      await runSql(location.databaseUrl, DROP_CONNECTIONS);
    });
    await expect(cutOff).rejects.toThrow();
    await expect.poll(() => conversations.list({ ownerId: "owner", limit: 9 })).toHaveLength(3);
    expect(await prisma.conversation.count()).toBe(3);
  });

  test("every call is refused while the server is down, and works after its restart", async () => {
    const server = await startPostgres({ fsync: false });
    onTestFinished(server.remove);
    const location = { dataDir: freshFolder(), databaseUrl: await server.createDatabase() };
    const { journal, conversations, privateWorkers } = await openForTest(location);
    await conversations.create(summary("c"), events(1));
    const calls = [
      () => journal.append("c", events(2)),
      () => conversations.project([projection(summary("c"), 2, { messages: [message("m", "text")] })]),
      () => privateWorkers.save("owner", "w", "source"),
    ];
    await server.stop("crash");
    for (const call of calls) await expect(call()).rejects.toMatchObject(UNAVAILABLE);
    const refusal = await openStore(location).catch((error) => error);
    expect(refusal.message).toMatch(/Cannot connect to PostgreSQL .*ECONNREFUSED/);
    expect(refusal.message).not.toContain(new URL(location.databaseUrl).password);
    await server.start();
    for (const call of calls) await call();
    expect(await journal.read("c")).toEqual(events(1, 2));
  });

  test("the job queue's schema is no sign of another program", async () => {
    const location = await create();
    await runSql(location.databaseUrl, "CREATE SCHEMA pgboss; CREATE TABLE pgboss.job (id INT)");
    expect((await openForTest(location)).dialect).toBe("postgresql");
  });
});

test("a URL of another kind of database is refused by name", async () => {
  await expect(openStore({ dataDir: freshFolder(), databaseUrl: "file:./dev.db" })).rejects.toThrow(/postgresql:\/\//);
});
