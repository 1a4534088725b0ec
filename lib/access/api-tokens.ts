import { randomUUID } from "node:crypto";
import type { PrismaClient, ApiToken as TokenRow } from "../store/generated/sqlite/client.ts";
import { requestError } from "./errors.ts";
import type { IdentityCache } from "./identity-cache.ts";
import { OWNER } from "./owner.ts";
import { hashOf, newSecret } from "./secrets.ts";
import type { Access, ApiToken, User } from "./types.ts";

const PREFIX = "muster_";
const MAX_TOKENS = 100;

type ApiTokens = Pick<Access, "createToken" | "listTokens" | "revokeToken"> & {
  userOfToken(token: string): Promise<User | undefined>;
};

export function apiTokens(prisma: PrismaClient, cache: IdentityCache): ApiTokens {
  async function findUser(hash: string): Promise<User | undefined> {
    const row = await prisma.apiToken.findUnique({ where: { hash } });
    if (!row) return undefined;
    if (row.ownerId === OWNER.id) return OWNER;
    const user = await prisma.user.findUnique({ where: { id: row.ownerId } });
    return user ? { id: user.id, name: user.name, email: user.email, role: "member" } : undefined;
  }

  return {
    async userOfToken(token) {
      const hash = hashOf(token);
      return token.startsWith(PREFIX) ? cache.get(`token ${hash}`, () => findUser(hash)) : undefined;
    },
    async createToken(ownerId, name) {
      if ((await prisma.apiToken.count({ where: { ownerId } })) >= MAX_TOKENS) {
        throw requestError("conflict", `You already have ${MAX_TOKENS} tokens. Revoke one first.`);
      }
      const token = PREFIX + newSecret();
      const row = await prisma.apiToken.create({ data: { id: randomUUID(), ownerId, name, hash: hashOf(token) } });
      return { ...tokenOf(row), token };
    },
    async listTokens(ownerId) {
      return (await prisma.apiToken.findMany({ where: { ownerId }, orderBy: { createdAt: "asc" } })).map(tokenOf);
    },
    async revokeToken(ownerId, id) {
      const { count } = await prisma.apiToken.deleteMany({ where: { id, ownerId } });
      if (count === 0) throw requestError("not_found", "You have no such token.");
      cache.clear();
    },
  };
}

function tokenOf({ id, name, createdAt }: TokenRow): ApiToken {
  return { id, name, createdAt: createdAt.getTime() };
}
