import { randomUUID } from "node:crypto";
import { type ConversationRow, toRow, toSummary } from "./conversation-row.ts";
import { listConversations } from "./list-conversations.ts";
import { project } from "./project.ts";
import { type Database, insertSql } from "./sql.ts";
import { COMMIT_COLUMNS, commitValues, JOURNAL_HEAD } from "./sql-journal.ts";
import type { Conversations } from "./types.ts";

export function sqlConversations(database: Database): Conversations {
  return {
    create: (conversation, events) =>
      database.transaction(async (queries) => {
        const row = toRow(conversation, 0);
        const sql = `${insertSql("Conversation", Object.keys(row), 1)} ON CONFLICT DO NOTHING RETURNING id`;
        if ((await queries.query(sql, Object.values(row))).length === 0) return false;
        if (events.length > 0)
          await queries.query(insertSql("Commit", COMMIT_COLUMNS, 1), commitValues(row.id, events));
        return true;
      }),

    async find(id) {
      const [row] = await database.query<ConversationRow>(`SELECT * FROM "Conversation" WHERE id = ?`, [id]);
      return row && { ...toSummary(row), cursor: row.cursor };
    },

    list: (query) => listConversations(database, query),

    async waiting(ownerId) {
      const sql = `SELECT * FROM "Conversation" WHERE "ownerId" = ? AND "inboxSize" > 0`;
      const rows = await database.query<ConversationRow>(sql, [ownerId]);
      // Sorting in SQL would tempt SQLite to walk all of the owner's conversations by time.
      return rows.map(toSummary).sort((a, b) => b.updatedAt - a.updatedAt);
    },

    async unfinished() {
      const sql = `SELECT id FROM "Conversation" WHERE status = 'working' OR "cursor" < ${JOURNAL_HEAD}`;
      return (await database.query<{ id: string }>(sql)).map((row) => row.id);
    },

    project: (projections) => project(database, projections),

    async delete(id) {
      await database.transaction(async (queries) => {
        await queries.query(`DELETE FROM "Conversation" WHERE id = ?`, [id]);
        // What it spent stays counted, even if the id is used again.
        await queries.query(`UPDATE "Spend" SET "conversationId" = ? WHERE "conversationId" = ?`, [randomUUID(), id]);
      });
      await database.eraseDeleted();
    },

    async spent(ownerId, month) {
      const [sum] = await database.query<{ usd: number | null; tokens: number | null }>(
        `SELECT SUM(usd) AS usd, SUM(tokens) AS tokens FROM "Spend" WHERE "ownerId" = ? AND month = ?`,
        [ownerId, month],
      );
      return { usd: sum?.usd ?? 0, tokens: sum?.tokens ?? 0 };
    },
  };
}
