import { describe, expect, test } from "vitest";
import { postgresOnly } from "../../test/support/database.ts";
import { startEngine } from "../../test/support/engine.ts";
import type { ModelScript } from "../../test/support/model-server.ts";
import { runSql } from "../../test/support/postgres-server.ts";

const files = { "workforce/org/workers/coordinator/WORKER.md": "---\ndescription: Answers.\n---\nAnswer." };

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

describe.each(postgresOnly)("two nodes on $name", ({ create }) => {
  async function twoNodes(script: ModelScript) {
    const { databaseUrl = "" } = await create();
    const [a, b] = await Promise.all([0, 1].map(() => startEngine({ files, script, databaseUrl })));
    if (!a || !b) throw new Error("A node did not start.");
    const onA = await a.chat();
    await onA.say("first");
    const [holder, other] = a.model.requests.length > 0 ? [a, b] : [b, a];
    return { databaseUrl, holder, other, here: holder.session(onA.id), there: other.session(onA.id) };
  }

  test("a node forwards a long message to the writer, and reads the answer", async () => {
    const { holder, other, there } = await twoNodes(({ lastText }) => ({ text: `${lastText.length} characters` }));
    const snapshot = await there.say("é ".repeat(20_000));
    expect(snapshot.messages.at(-1)?.text).toBe("40000 characters");
    expect([holder.model.requests.length, other.model.requests.length]).toEqual([2, 0]);
  });

  test("refusals and errors come back through another node as they were given", async () => {
    const { there } = await twoNodes(() => ({ text: "ok" }));
    expect(await there.act("addTask_tasks", { goal: "x" })).toEqual({ ok: false, error: "no_delegation_board" });
    await expect(there.act("run", {})).rejects.toMatchObject({ code: "bad_request" });
  });

  test("the same key sent through both nodes at once counts once", async () => {
    const { here, there } = await twoNodes(() => ({ text: "ok" }));
    await Promise.all([here, there].map((chat) => chat.act("run", { message: "twice" }, "key")));
    expect((await there.settled()).messages.filter(({ text }) => text === "twice")).toHaveLength(1);
  });

  test("tokens stream to a reader on another node", async () => {
    const rest = gate();
    async function* slowly() {
      yield "so far";
      await rest.opened;
    }
    const { other, here, there } = await twoNodes(({ index }) => ({ text: index === 0 ? "ok" : slowly() }));
    const updates = await other.node.runtime.follow(there.caller, 0, AbortSignal.timeout(20_000));
    await here.act("run", { message: "go" });
    let streamed = "";
    for await (const update of updates) {
      if ("progress" in update) streamed += update.progress.text;
      if (streamed.endsWith("so far")) break;
    }
    rest.open();
    expect(streamed).toContain("so far");
  });

  test("a file attached through one node is read through the other", async () => {
    const { holder, other, here } = await twoNodes(() => ({ text: "ok" }));
    await other.node.runtime.attach(here.caller, "a.txt", new TextEncoder().encode("hello"));
    expect(Buffer.from((await holder.node.runtime.file(here.caller, "a.txt")).bytes).toString()).toBe("hello");
  });

  test("a node that shuts down hands its work on, and the reply is given once", async () => {
    let stalls = 1;
    const asked = gate();
    const { holder, there } = await twoNodes(async ({ lastText, signal }) => {
      if (lastText === "slow" && stalls-- > 0) {
        asked.open();
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
      }
      return { text: `re: ${lastText}` };
    });
    await there.act("run", { message: "slow" });
    await asked.opened;
    await holder.restart();
    expect((await there.settled()).messages.map(({ text }) => text)).toEqual([
      "first",
      "re: first",
      "slow",
      "re: slow",
    ]);
  });

  test("a process that only runs its own job leaves the work of others in the queue", async () => {
    const { databaseUrl } = await create();
    const script: ModelScript = ({ lastText }) => (lastText === "slow" ? { stall: true } : { text: "ok" });
    const first = await startEngine({ files, script, databaseUrl, guest: true });
    const left = await first.chat();
    await left.act("run", { message: "slow" });
    await first.restart();
    const guest = await startEngine({ files, script, databaseUrl, guest: true });
    expect((await (await guest.chat()).say("mine")).outcome).toBe("finished");
    expect(guest.model.requests.map(({ lastText }) => lastText)).toEqual(["mine"]);
    expect(await guest.session(left.id).act("stop")).toEqual({ ok: true });
  });

  test("a reader misses nothing when the listeners' connections are cut", async () => {
    const { databaseUrl, here, there } = await twoNodes(({ lastText }) => ({ text: `re: ${lastText}` }));
    const heard = there.until(({ messages }) => messages.at(-1)?.text === "re: during");
    await runSql(
      databaseUrl,
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'musterboard listener' AND datname = current_database()",
    );
    await here.act("run", { message: "during" });
    expect((await heard).messages).toHaveLength(4);
  });

  test("deleting through another node ends the writer's streams too", async () => {
    const { holder, other, here } = await twoNodes(() => ({ text: "ok" }));
    const updates = await holder.node.runtime.follow(here.caller, 0, new AbortController().signal);
    const ended = (async () => {
      for await (const _ of updates);
    })();
    await other.node.runtime.deleteConversation(here.caller);
    await ended;
    await expect(here.snapshot()).rejects.toMatchObject({ code: "not_found" });
  });
});
