import { readFileSync } from "node:fs";
import type { Dialect } from "../lib/store/sql.ts";

export const dialects: Dialect[] = ["sqlite", "postgresql"];

export const currentSchema: string = readFileSync(new URL("./schema.prisma", import.meta.url), "utf8");

/** The source is written for SQLite. Only its provider and the client's folder differ on PostgreSQL. */
export function dialectSchema(source: string, dialect: Dialect): string {
  return source.replaceAll('sqlite"', `${dialect}"`);
}
