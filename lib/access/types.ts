export type User = { id: string; name: string; email?: string; role: "owner" | "member" };

/** The address that people open. Unless it is public, only this machine is served. */
export type Site = { url: URL; isPublic: boolean };

/** Times are epoch milliseconds, and money is US dollars. */
export type Member = { id: string; name: string; email: string; monthlyCap?: number; spent: number; createdAt: number };
export type Invitation = { id: string; email?: string; createdAt: number; expiresAt: number };
export type ApiToken = { id: string; name: string; createdAt: number };

/** Values for `Set-Cookie` headers. */
export type Cookies = string[];

/** Who is calling. A method trusts its caller: the guard decides who may reach it. */
export interface Access {
  site: Site;
  ownerToken: string;
  /** By bearer token, or else by cookie. */
  identify(headers: Headers): Promise<User | undefined>;
  signIn(credentials: { token: string } | { email: string; password: string }): Promise<Cookies>;
  signOut(headers: Headers): Promise<Cookies>;

  /** The link is given once and works once. With an email it is for that address only, and resets a member's password. */
  invite(request: { email?: string }): Promise<Invitation & { link: string }>;
  /** Those that can still be accepted. */
  listInvitations(): Promise<Invitation[]>;
  /** Nothing when the token is unknown, used, revoked or expired. */
  findInvitation(token: string): Promise<Invitation | undefined>;
  revokeInvitation(id: string): Promise<void>;
  /** Makes the account and signs it in. */
  acceptInvitation(request: { token: string; name: string; email: string; password: string }): Promise<Cookies>;

  /** Everyone but the owner. `spent` covers this month. */
  listMembers(): Promise<Member[]>;
  /** Ends their sign-ins and tokens. */
  removeMember(id: string): Promise<void>;
  setMonthlyCap(id: string, usd: number | null): Promise<void>;
  /** A removed member's cap is zero, so that work they left behind spends nothing. */
  monthlyCapOf(userId: string): Promise<number | undefined>;

  /** The token itself is given once: only its hash is kept. */
  createToken(userId: string, name: string): Promise<ApiToken & { token: string }>;
  listTokens(userId: string): Promise<ApiToken[]>;
  revokeToken(userId: string, id: string): Promise<void>;
}
