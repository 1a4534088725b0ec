import type { PrismaClient } from "./generated/sqlite/client.ts";

export type Dialect = "sqlite" | "postgresql";

export type SqlValue = string | number | Uint8Array | null;

/** SQL that both databases accept, with `?` for each value and nowhere else. */
export interface Queries {
  query<Row = never>(sql: string, values?: readonly SqlValue[]): Promise<Row[]>;
  /** Several statements without values. */
  script(sql: string): Promise<void>;
}

/**
 * Statements that Prisma's query API cannot express, or that are too hot for its compiler, go straight to the
 * connection that Prisma's adapter uses.
 */
export interface Database extends Queries {
  dialect: Dialect;
  adapter: NonNullable<ConstructorParameters<typeof PrismaClient>[0]["adapter"]>;
  /** Within `work`, use only the queries that it is given. */
  transaction<T>(work: (queries: Queries) => Promise<T>): Promise<T>;
  /** Clears what deleted rows left behind in the database's files, where the database allows it. */
  eraseDeleted(): Promise<void>;
  close(): Promise<void>;
}

export function quoted(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(", ");
}

export function repeated(fragment: string, count: number): string {
  return Array<string>(count).fill(fragment).join(", ");
}

/** An INSERT of `count` rows, whose values follow one another row by row. */
export function insertSql(table: string, columns: readonly string[], count: number): string {
  return `INSERT INTO "${table}" (${quoted(columns)}) VALUES ${repeated(`(${repeated("?", columns.length)})`, count)}`;
}
