import { type ConversationRow, toSummary } from "./conversation-row.ts";
import type { Database, SqlValue } from "./sql.ts";
import { excerpt, searchTerm } from "./text.ts";
import type { ConversationQuery, Conversations } from "./types.ts";

type Position = { updatedAt: number; id: string };

const OLDER = `FROM "Conversation" WHERE "ownerId" = ? AND ("updatedAt", id) < (?, ?)`;
const NEWEST_FIRST = `ORDER BY "updatedAt" DESC, id DESC`;
const MATCHES = `("searchText" LIKE ? ESCAPE '!' AND "searchText" LIKE ? ESCAPE '!')`;
const MATCHING_MESSAGES = `FROM "Message" WHERE "conversationId" = "Conversation".id AND ${MATCHES}`;

const SEARCH = `
  SELECT *, (SELECT text ${MATCHING_MESSAGES} LIMIT 1) AS hit FROM (
    SELECT * ${OLDER} AND ("updatedAt", id) >= (?, ?) AND (${MATCHES} OR EXISTS (SELECT 1 ${MATCHING_MESSAGES}))
    ${NEWEST_FIRST} LIMIT ?
  ) AS "Conversation" ${NEWEST_FIRST}`;

/** SQLite runs on the event loop, so a search reads this many conversations at a time and lets appends in between. */
const SLICE = 1000;

/** LIKE tries a match wherever the first character occurs, so the part that starts with a rarer one is tried first. */
function patterns(term: string): string[] {
  return [term.replace(/^[ ETAOINSR]+/, ""), term].map((text) => `%${text.replace(/[%_!]/g, "!$&")}%`);
}

export async function listConversations(
  database: Database,
  query: ConversationQuery,
): ReturnType<Conversations["list"]> {
  const { ownerId, before = Number.MAX_SAFE_INTEGER, beforeId = "", limit } = query;
  const term = searchTerm(query.search);
  if (!term) {
    const sql = `SELECT * ${OLDER} ${NEWEST_FIRST} LIMIT ?`;
    return (await database.query<ConversationRow>(sql, [ownerId, before, beforeId, limit])).map(toSummary);
  }

  const like = patterns(term);
  const found: (ConversationRow & { hit: string | null })[] = [];
  let from: Position | undefined = { updatedAt: before, id: beforeId };
  while (from && found.length < limit) {
    const older: SqlValue[] = [ownerId, from.updatedAt, from.id];
    const [to]: Position[] =
      database.dialect === "sqlite"
        ? await database.query(`SELECT "updatedAt", id ${OLDER} ${NEWEST_FIRST} LIMIT 1 OFFSET ${SLICE}`, older)
        : [];
    const values = [...like, ...older, to?.updatedAt ?? 0, to?.id ?? "", ...like, ...like, limit - found.length];
    found.push(...(await database.query<(typeof found)[number]>(SEARCH, values)));
    from = to;
  }
  return found.map((row) => ({ ...toSummary(row), match: excerpt(row.hit ?? row.title, term) }));
}
