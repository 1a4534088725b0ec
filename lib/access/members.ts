import type { PrismaClient } from "../store/generated/sqlite/client.ts";
import type { Conversations } from "../store/types.ts";
import { requestError } from "./errors.ts";
import type { IdentityCache } from "./identity-cache.ts";
import { OWNER } from "./owner.ts";
import type { Access } from "./types.ts";

type Members = Pick<Access, "listMembers" | "removeMember" | "setMonthlyCap" | "monthlyCapOf">;

export function members(prisma: PrismaClient, conversations: Conversations, cache: IdentityCache): Members {
  const noSuchMember = (): Error => requestError("not_found", "There is no such member.");
  return {
    async listMembers() {
      const month = new Date().toISOString().slice(0, 7);
      const rows = await prisma.user.findMany({ orderBy: { createdAt: "asc" } });
      return Promise.all(
        rows.map(async ({ id, name, email, monthlyCapUsd, createdAt }) => ({
          id,
          name,
          email,
          createdAt: createdAt.getTime(),
          monthlyCap: monthlyCapUsd ?? undefined,
          spent: (await conversations.spent(id, month)).usd,
        })),
      );
    },
    async removeMember(id) {
      const member = await prisma.user.findUnique({ where: { id } });
      if (!member) throw noSuchMember();
      await prisma.$transaction([
        prisma.invitation.deleteMany({ where: { email: member.email } }),
        prisma.apiToken.deleteMany({ where: { ownerId: id } }),
        prisma.user.deleteMany({ where: { id } }),
      ]);
      cache.clear();
    },
    async setMonthlyCap(id, monthlyCapUsd) {
      const { count } = await prisma.user.updateMany({ where: { id }, data: { monthlyCapUsd } });
      if (count === 0) throw noSuchMember();
    },
    async monthlyCapOf(id) {
      if (id === OWNER.id) return undefined;
      const member = await prisma.user.findUnique({ where: { id }, select: { monthlyCapUsd: true } });
      return member ? (member.monthlyCapUsd ?? undefined) : 0;
    },
  };
}
