import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { databases } from "../../test/support/database.ts";
import { events, message, projection, summary } from "../../test/support/store-rows.ts";
import { createMemoryStore } from "./memory-store.ts";
import { openStore } from "./open-store.ts";
import type { ConversationSummary, Store } from "./types.ts";

const stores = [
  { name: "memory", open: async () => createMemoryStore() },
  ...databases.map(({ name, create }) => ({ name, open: async () => openStore(await create()) })),
];
const FENCED = { code: "store_fenced" };
const AWKWARD = "nul \u0000, halves \ud83d and \udc00, whole 😀, '\"\\ ? $1";

describe.each(stores)("the $name store", ({ open }) => {
  let store: Store;
  let ownerId: string;
  beforeAll(async () => {
    store = await open();
  });
  afterAll(() => store.close());
  beforeEach(() => {
    ownerId = randomUUID();
  });

  async function started(fields: Partial<ConversationSummary> = {}, ...texts: string[]) {
    const conversation = summary(randomUUID(), { ownerId, title: "Chat", ...fields });
    await store.conversations.create(conversation, events(1));
    const messages = texts.map((text, index) => message(`m${index}`, text));
    await store.conversations.project([projection(conversation, 1, { messages })]);
    return conversation;
  }
  const search = (search: string) => store.conversations.list({ ownerId, search, limit: 10 });

  test("reads events back in order, from any number", async () => {
    const { id } = await started();
    await Promise.all([store.journal.append(id, events(2, 4)), store.journal.append(id, events(5, 6))]);
    expect(await store.journal.read(id)).toEqual(events(1, 6));
    for (let after = 0; after <= 6; after++) expect(await store.journal.read(id, after)).toEqual(events(after + 1, 6));
    expect(await store.journal.read(id, Number.MAX_SAFE_INTEGER)).toEqual([]);
  });

  test("fences numbers that are taken or leave a gap", async () => {
    const { id } = await started();
    await store.journal.append(id, events(2, 4));
    for (const first of [2, 3, 4, 6]) {
      await expect(store.journal.append(id, events(first, 7))).rejects.toMatchObject(FENCED);
    }
    expect(await store.journal.read(id)).toEqual(events(1, 4));
  });

  test("fences only the stale ones among appends that are pending together", async () => {
    const [a, b] = [await started(), await started()];
    const results = await Promise.allSettled([
      store.journal.append(a.id, events(2, 2, "winner")),
      store.journal.append(a.id, events(2, 2, "loser")),
      store.journal.append("gone", events(1)),
      store.journal.append(b.id, events(2)),
    ]);
    expect(results).toMatchObject([
      { status: "fulfilled" },
      { reason: FENCED },
      { reason: FENCED },
      { status: "fulfilled" },
    ]);
    expect(await store.journal.read(a.id, 1)).toEqual(events(2, 2, "winner"));
  });

  test("keeps any text whole in the journal, and projects it", async () => {
    const conversation = await started(
      { title: AWKWARD, inbox: [{ kind: "question", sessionId: "s", text: AWKWARD }] },
      AWKWARD,
    );
    await store.journal.append(conversation.id, events(2, 2, AWKWARD));
    const tasks = ["\u0000", "\ud83d"].map((id) => ({ boardId: "b", id, title: AWKWARD, status: "pending" }));
    await store.conversations.project([projection(conversation, 2, { tasks })]);
    expect(await store.journal.read(conversation.id, 1)).toEqual(events(2, 2, AWKWARD));
    expect(await store.conversations.find(conversation.id)).toMatchObject({ cursor: 2, inbox: conversation.inbox });
    expect(await search("nul \u0000, HALVES")).toHaveLength(1);
    expect(await store.conversations.find(AWKWARD)).toBeUndefined();
  });

  test("creates a conversation once", async () => {
    const conversation = summary(randomUUID());
    const create = (text: string) => store.conversations.create(conversation, events(1, 2, text));
    expect([await create("first"), await create("second")]).toEqual([true, false]);
    expect(await store.conversations.find(conversation.id)).toEqual({ ...conversation, cursor: 0 });
    expect(await store.journal.read(conversation.id)).toEqual(events(1, 2, "first"));
  });

  test("pages through an owner's conversations newest first, ties included", async () => {
    for (const updatedAt of [2, 1, 2, 3, 2]) await started({ updatedAt });
    await started({ ownerId: "someone else" });
    const first = await store.conversations.list({ ownerId, limit: 2 });
    const rest = await store.conversations.list({ ownerId, limit: 9, before: 2, beforeId: first[1]?.id });
    expect([...first, ...rest].map((row) => row.updatedAt)).toEqual([3, 2, 2, 2, 1]);
    expect(await store.conversations.list({ ownerId, limit: 9, before: 2 })).toMatchObject([{ updatedAt: 1 }]);
  });

  test("searches titles and messages for literal text in any case", async () => {
    await started({ title: "Überblick ΟΔΟΣ" });
    await started({}, "nothing", "It's 100% snake_case! C:\\dir [x]*");
    await started({}, `${"Straße ".repeat(300)}the Привет needle${" tail".repeat(50)}`);
    await started({ ownerId: "someone else" }, "needle");
    for (const text of ["üBER", "U\u0308ber", "οδος", "%", "_", "it's", "!", "\\", "[x]*", "STRASSE", " привет "]) {
      expect(await search(text), text).toHaveLength(1);
    }
    for (const text of ["1_0", "snake%case", '"', "?"]) expect(await search(text), text).toEqual([]);
    expect(await search("NEEDLE")).toMatchObject([{ match: expect.stringMatching(/^….{20,30}needle.{60,70}…$/) }]);
    expect(await search("blick")).toMatchObject([{ match: "Überblick ΟΔΟΣ" }]);
    expect(await search("  ")).toHaveLength(3);
  });

  test("lists what waits for a person", async () => {
    const asking = await started({ status: "waiting", inbox: [{ kind: "approval", sessionId: "s", text: "May I?" }] });
    await started();
    expect(await store.conversations.waiting(ownerId)).toEqual([asking]);
  });

  test("counts as unfinished what is working or ahead of its rows", async () => {
    const [working, behind, done] = [await started({ status: "working" }), await started(), await started()];
    await store.journal.append(behind.id, events(2, 3));
    await store.conversations.project([projection(behind, 2)]);
    const unfinished = await store.conversations.unfinished();
    expect([working, behind, done].map(({ id }) => unfinished.includes(id))).toEqual([true, true, false]);
  });

  test("ignores a projection that is older than the stored one", async () => {
    const conversation = await started();
    const at = (cursor: number) =>
      projection({ ...conversation, title: `v${cursor}` }, cursor, {
        messages: [message(`m${cursor}`, `text ${cursor}`)],
      });
    await store.conversations.project([at(5), at(4), at(5)]);
    await store.conversations.project([at(3)]);
    expect(await store.conversations.find(conversation.id)).toMatchObject({ title: "v5", cursor: 5 });
    expect([(await search("text 4")).length, (await search("text 3")).length]).toEqual([1, 0]);
  });

  test("deletes all of a conversation but what it spent", async () => {
    const conversation = await started({}, "secret");
    const { id } = conversation;
    const spending = (usd: number) => projection(conversation, 1, { spend: [{ month: "2027-01", usd, tokens: 3e9 }] });
    await store.conversations.project([spending(0.25), spending(0.5)]);
    await store.blobs.put(id, "file", Uint8Array.of(1));
    await store.conversations.delete(id);
    await store.conversations.project([spending(9)]);
    expect([await store.conversations.find(id), await store.blobs.get(id, "file")]).toEqual([undefined, undefined]);
    expect([await store.journal.read(id), await search("secret")]).toEqual([[], []]);
    await expect(store.journal.append(id, events(2))).rejects.toMatchObject(FENCED);
    await expect(store.blobs.put(id, "file", Uint8Array.of(1))).rejects.toMatchObject(FENCED);

    await store.conversations.create(conversation, []);
    await store.conversations.project([spending(1)]);
    expect(await store.conversations.spent(ownerId, "2027-01")).toEqual({ usd: 1.5, tokens: 6e9 });
    expect(await store.conversations.spent(ownerId, "2027-02")).toEqual({ usd: 0, tokens: 0 });
  });

  test("keeps files by conversation", async () => {
    const [a, b] = [await started(), await started()];
    await store.blobs.put(a.id, "file", new Uint8Array());
    expect(await store.blobs.get(a.id, "file")).toEqual(new Uint8Array());
    await store.blobs.put(a.id, "file", Uint8Array.of(9, 0, 255).subarray(1));
    expect(await store.blobs.get(a.id, "file")).toEqual(Uint8Array.of(0, 255));
    expect(await store.blobs.get(b.id, "file")).toBeUndefined();
  });

  test("keeps private workers by owner", async () => {
    for (const id of ["b", "a", "c"]) await store.privateWorkers.save(ownerId, id, "draft");
    await store.privateWorkers.save(ownerId, "b", "final");
    await store.privateWorkers.delete(ownerId, "c");
    await store.privateWorkers.delete("someone else", "a");
    expect(await store.privateWorkers.list(ownerId)).toEqual([
      { id: "a", source: "draft" },
      { id: "b", source: "final" },
    ]);
    expect(await store.privateWorkers.list("someone else")).toEqual([]);
  });
});
