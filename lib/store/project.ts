import { setImmediate as nextTurn } from "node:timers/promises";
import { toRow } from "./conversation-row.ts";
import { type Database, insertSql, type Queries, quoted, repeated, type SqlValue } from "./sql.ts";
import { searchable, storable } from "./text.ts";
import type { Projection } from "./types.ts";

/** Each table's key, in the order in which a transaction writes the tables. */
const KEYS = {
  Session: ["conversationId", "id"],
  Message: ["conversationId", "sessionId", "id"],
  Board: ["conversationId", "id"],
  Task: ["conversationId", "boardId", "id"],
  Spend: ["conversationId", "month"],
  Conversation: ["id"],
};

type Row = Record<string, SqlValue>;
type Write = { projection: Projection; table: keyof typeof KEYS; row: Row };

/** Appends wait for one transaction of this size at most. */
const CHUNK_ROWS = 256;
const CHUNK_CHARACTERS = 256 * 1024;

/** The conversation's own row comes last: its cursor moves only once the other rows are stored. */
function* writesOf(projection: Projection): Generator<Write> {
  const { conversation, cursor } = projection;
  const write = (table: Write["table"], fields: Row): Write => {
    const row: Row = { conversationId: conversation.id, cursor };
    for (const [name, value] of Object.entries(fields)) row[name] = typeof value === "string" ? storable(value) : value;
    return { projection, table, row };
  };
  for (const { id, kind, worker, parentId = null } of projection.sessions) {
    yield write("Session", { id, kind, worker, parentId });
  }
  for (const { id, sessionId, role, author, at, text } of projection.messages) {
    yield write("Message", { id, sessionId, role, author, at, text, searchText: searchable(text) });
  }
  for (const { id, sessionId, kind } of projection.boards) yield write("Board", { id, sessionId, kind });
  for (const { boardId, id, title, status, assignee = null } of projection.tasks) {
    yield write("Task", { boardId, id, title, status, assignee });
  }
  for (const { month, usd, tokens } of projection.spend) {
    yield write("Spend", { month, usd, tokens, ownerId: conversation.ownerId });
  }
  yield { projection, table: "Conversation", row: toRow(conversation, cursor) };
}

function* chunksOf(projections: readonly Projection[]): Generator<Write[]> {
  let chunk: Write[] = [];
  let size = 0;
  for (const projection of projections) {
    for (const write of writesOf(projection)) {
      chunk.push(write);
      size += String(write.row.text ?? write.row.title ?? "").length;
      if (chunk.length < CHUNK_ROWS && size < CHUNK_CHARACTERS) continue;
      yield chunk;
      chunk = [];
      size = 0;
    }
  }
  if (chunk.length > 0) yield chunk;
}

async function upsert(queries: Queries, table: string, key: string[], writes: Write[]): Promise<void> {
  // PostgreSQL refuses a statement that writes one row twice.
  const rows = [...new Map(writes.map(({ row }) => [key.map((name) => row[name]).join("\0"), row])).values()];
  const columns = Object.keys(rows[0] ?? {});
  const updates = columns.filter((name) => !key.includes(name)).map((name) => `"${name}" = excluded."${name}"`);
  while (rows.length > 0) {
    // Sizes that are powers of two keep the prepared statements few.
    const part = rows.splice(0, 2 ** Math.floor(Math.log2(rows.length)));
    await queries.query(
      `${insertSql(table, columns, part.length)} ON CONFLICT (${quoted(key)})
       DO UPDATE SET ${updates.join(", ")} WHERE excluded."cursor" >= "${table}"."cursor"`,
      part.flatMap((row) => Object.values(row)),
    );
  }
}

function writeChunk(database: Database, chunk: Write[]): Promise<void> {
  const ids = [...new Set(chunk.map((write) => write.projection.conversation.id))];
  // Keeps a delete out until the commit, and lets appends through.
  const lock = database.dialect === "postgresql" ? "ORDER BY id FOR NO KEY UPDATE" : "";
  return database.transaction(async (queries) => {
    const stored = await queries.query<{ id: string; cursor: number }>(
      `SELECT id, "cursor" FROM "Conversation" WHERE id IN (${repeated("?", ids.length)}) ${lock}`,
      ids,
    );
    const cursors = new Map(stored.map((row) => [row.id, row.cursor]));
    const fresh = chunk.filter(
      ({ projection }) => projection.cursor >= (cursors.get(projection.conversation.id) ?? Number.POSITIVE_INFINITY),
    );
    for (const [table, key] of Object.entries(KEYS)) {
      await upsert(
        queries,
        table,
        key,
        fresh.filter((write) => write.table === table),
      );
    }
  });
}

export async function project(database: Database, projections: readonly Projection[]): Promise<void> {
  for (const chunk of chunksOf(projections.toSorted((a, b) => a.cursor - b.cursor))) {
    await writeChunk(database, chunk);
    await nextTurn();
  }
}
