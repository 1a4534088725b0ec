import { storeError } from "./errors.ts";
import { HISTORY_TABLE, tableNames } from "./migrate.ts";
import { type Database, insertSql, type Queries, quoted, repeated, type SqlValue } from "./sql.ts";
import { storable } from "./text.ts";

type Column = { name: string; type: string; pk: number };
type Table = { name: string; columns: Column[]; key: string[] };
type Row = Record<string, SqlValue | boolean>;

/** Memory holds one page, which is this much at most, or a single larger row. */
const PAGE_ROWS = 500;
const PAGE_BYTES = 4 * 2 ** 20;

/** Every table, parents first. SQLite's catalog describes both sides, so a new model is copied with no change here. */
async function describeTables(sqlite: Queries): Promise<Table[]> {
  const tables = new Map<string, Table>();
  const add = async (name: string): Promise<void> => {
    const parents = await sqlite.query<{ table: string }>("SELECT * FROM pragma_foreign_key_list(?)", [name]);
    for (const { table } of parents) if (table !== name) await add(table);
    const columns = await sqlite.query<Column>("SELECT name, type, pk FROM pragma_table_info(?) ORDER BY pk", [name]);
    tables.set(name, { name, columns, key: columns.filter((column) => column.pk > 0).map((column) => column.name) });
  };
  for (const name of await tableNames("sqlite", sqlite)) if (name !== HISTORY_TABLE) await add(name);
  return [...tables.values()];
}

/** A value as either database takes it, and as Prisma would have written it to SQLite. */
function portable(value: Row[string] | undefined, column: Column): SqlValue {
  if (typeof value === "boolean") return Number(value);
  if (typeof value !== "string") return value ?? null;
  if (column.type !== "DATETIME") return storable(value);
  // Both databases hold UTC.
  return new Date(`${value.replace(" ", "T").replace("+00:00", "")}Z`).toISOString().replace("Z", "+00:00");
}

async function* pagesOf(source: Queries, { name, columns, key }: Table): AsyncGenerator<Row[]> {
  const sizes = columns
    .filter((column) => column.type === "TEXT" || column.type === "BLOB")
    .map((column) => `COALESCE(octet_length("${column.name}"), 0)`);
  // As text, or the driver would read PostgreSQL's timestamps in this machine's time zone.
  const fields = columns.map((column) =>
    column.type === "DATETIME" ? `CAST("${column.name}" AS TEXT) AS "${column.name}"` : `"${column.name}"`,
  );
  let after: SqlValue[] = [];
  while (true) {
    const where = after.length > 0 ? `WHERE (${quoted(key)}) > (${repeated("?", key.length)})` : "";
    const next = `FROM "${name}" ${where} ORDER BY ${quoted(key)} LIMIT ?`;
    const sizesSql = `SELECT ${["0", ...sizes].join(" + ")} AS size ${next}`;
    let count = 0;
    let bytes = 0;
    for (const { size } of await source.query<{ size: number }>(sizesSql, [...after, PAGE_ROWS])) {
      bytes += size;
      if (count === 0 || bytes <= PAGE_BYTES) count++;
    }
    if (count === 0) return;
    const rows = await source.query<Row>(`SELECT ${fields.join(", ")} ${next}`, [...after, count]);
    after = key.map((column) => rows.at(-1)?.[column] as SqlValue);
    yield rows;
  }
}

async function requireEmpty(target: Queries, tables: Table[]): Promise<void> {
  for (const { name } of tables) {
    if ((await target.query(`SELECT 1 FROM "${name}" LIMIT 1`)).length === 0) continue;
    throw storeError(
      "store_occupied",
      `The database already holds data (in ${name}) and was left as it is. Use an empty one.`,
    );
  }
}

/**
 * Copies all rows or none into an empty database of the same schema, and gives their number. `source` must not change
 * meanwhile, and must be SQLite if `target` is not.
 */
export async function copyRows(source: Queries, target: Database): Promise<number> {
  const tables = await describeTables(target.dialect === "sqlite" ? target : source);
  return target.transaction(async (queries) => {
    await requireEmpty(queries, tables);
    let copied = 0;
    for (const table of tables) {
      const names = table.columns.map((column) => column.name);
      for await (const rows of pagesOf(source, table)) {
        const values = rows.flatMap((row) => table.columns.map((column) => portable(row[column.name], column)));
        await queries.query(insertSql(table.name, names, rows.length), values);
        copied += rows.length;
      }
    }
    return copied;
  });
}
