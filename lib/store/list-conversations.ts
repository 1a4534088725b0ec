import { type ConversationRow, toSummary } from "./conversation-row.ts";
import type { Queries, SqlValue } from "./sql.ts";
import { excerpt, searchTerm } from "./text.ts";
import type { ConversationQuery, Conversations } from "./types.ts";

const MATCHES = `"searchText" LIKE ? ESCAPE '!'`;
const MATCHING_MESSAGES = `FROM "Message" WHERE "conversationId" = "Conversation".id AND "Message".${MATCHES}`;

export async function listConversations(queries: Queries, query: ConversationQuery): ReturnType<Conversations["list"]> {
  const { ownerId, before = Number.MAX_SAFE_INTEGER, beforeId = "", limit } = query;
  const page = async (filter: string, values: SqlValue[]): Promise<ConversationRow[]> =>
    queries.query<ConversationRow>(
      `SELECT * FROM "Conversation" WHERE "ownerId" = ? AND ("updatedAt", id) < (?, ?) ${filter}
       ORDER BY "updatedAt" DESC, id DESC LIMIT ?`,
      [ownerId, before, beforeId, ...values, limit],
    );
  const term = searchTerm(query.search);
  if (!term) return (await page("", [])).map(toSummary);

  const pattern = `%${term.replace(/[%_!]/g, "!$&")}%`;
  const rows = await page(`AND (${MATCHES} OR EXISTS (SELECT 1 ${MATCHING_MESSAGES}))`, [pattern, pattern]);
  return Promise.all(
    rows.map(async (row) => {
      const [message] = await queries.query<{ text: string }>(
        `SELECT text FROM "Message" WHERE "conversationId" = ? AND ${MATCHES} ORDER BY at LIMIT 1`,
        [row.id, pattern],
      );
      return { ...toSummary(row), match: excerpt(message?.text ?? row.title, term) };
    }),
  );
}
