import { randomUUID } from "node:crypto";
import type { Invitation as InvitationRow, PrismaClient } from "../store/generated/sqlite/client.ts";
import { requestError } from "./errors.ts";
import type { IdentityCache } from "./identity-cache.ts";
import type { Passwords } from "./passwords.ts";
import { hashOf, newSecret } from "./secrets.ts";
import type { Access, Cookies, Invitation, Site } from "./types.ts";

const VALID_MS = 7 * 24 * 60 * 60 * 1000;

type Invitations = Pick<
  Access,
  "invite" | "listInvitations" | "findInvitation" | "revokeInvitation" | "acceptInvitation"
>;
type NewAccount = { name: string; email: string; password: string };

export function invitations(options: {
  prisma: PrismaClient;
  site: Site;
  cache: IdentityCache;
  passwords(): Promise<Passwords>;
}): Invitations {
  const { prisma, site, cache, passwords } = options;
  const isOpen = (): { acceptedAt: null; expiresAt: { gt: Date } } => ({
    acceptedAt: null,
    expiresAt: { gt: new Date() },
  });

  async function findInvitation(token: string): Promise<Invitation | undefined> {
    const row = await prisma.invitation.findFirst({ where: { tokenHash: hashOf(token), ...isOpen() } });
    return row ? invitationOf(row) : undefined;
  }

  async function admit(invitation: Invitation, account: NewAccount): Promise<Cookies> {
    const { email, password } = account;
    if (invitation.email && invitation.email !== email) {
      throw requestError("bad_request", `email: this invitation is for ${invitation.email}`);
    }
    const member = await prisma.user.findUnique({ where: { email } });
    const accounts = await passwords();
    if (!member) return accounts.signUp(account);
    // Only a link that the owner made for this very address may take over its account.
    if (!invitation.email) throw requestError("conflict", `${email} already has an account. Sign in instead.`);
    await accounts.setPassword(member.id, password);
    await prisma.authSession.deleteMany({ where: { userId: member.id } });
    await prisma.apiToken.deleteMany({ where: { ownerId: member.id } });
    cache.clear();
    return accounts.signIn({ email, password });
  }

  return {
    findInvitation,
    async invite({ email = "" }) {
      const token = newSecret();
      const data = { id: randomUUID(), tokenHash: hashOf(token), email, expiresAt: new Date(Date.now() + VALID_MS) };
      return { ...invitationOf(await prisma.invitation.create({ data })), link: `${site.url.origin}/invite/${token}` };
    },
    async listInvitations() {
      return (await prisma.invitation.findMany({ where: isOpen(), orderBy: { createdAt: "asc" } })).map(invitationOf);
    },
    async revokeInvitation(id) {
      const { count } = await prisma.invitation.deleteMany({ where: { id } });
      if (count === 0) throw requestError("not_found", "There is no such invitation.");
    },
    async acceptInvitation({ token, ...account }) {
      const invitation = await findInvitation(token);
      // Claimed in one statement, so that of two people who use a link at once, only one gets in.
      const claim = { where: { id: invitation?.id, ...isOpen() }, data: { acceptedAt: new Date() } };
      if (!invitation || (await prisma.invitation.updateMany(claim)).count === 0) {
        throw requestError("not_found", "This invitation has been used, revoked or has expired. Ask for a new one.");
      }
      return admit(invitation, account).catch(async (error) => {
        await prisma.invitation.updateMany({ where: { id: invitation.id }, data: { acceptedAt: null } });
        throw error;
      });
    },
  };
}

function invitationOf({ id, email, createdAt, expiresAt }: InvitationRow): Invitation {
  return { id, email: email || undefined, createdAt: createdAt.getTime(), expiresAt: expiresAt.getTime() };
}
