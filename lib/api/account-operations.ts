import { z } from "zod";
import {
  acceptInvitationSchema,
  inviteSchema,
  monthlyCapSchema,
  newTokenSchema,
  signInSchema,
} from "../access/account-schema.ts";
import type { Operation } from "./operation.ts";
import { invitationSchema, memberSchema, okSchema, tokenSchema, userSchema } from "./response-schema.ts";

const givenOnce = z.string().describe("Shown this once.");

export const accountOperations: Operation[] = [
  { route: "GET /me", id: "getMe", summary: "Who is calling", answer: userSchema },
  {
    route: "POST /auth/sign-in",
    id: "signIn",
    summary: "Get a browser's cookie",
    access: "public",
    body: signInSchema,
    answer: okSchema,
  },
  { route: "POST /auth/sign-out", id: "signOut", summary: "Clear a browser's cookie", answer: okSchema },
  {
    route: "POST /auth/accept-invitation",
    id: "acceptInvitation",
    summary: "Make an account and sign it in",
    access: "public",
    body: acceptInvitationSchema,
    answer: okSchema,
  },
  {
    route: "GET /tokens",
    id: "listTokens",
    summary: "Your tokens",
    answer: z.object({ tokens: z.array(tokenSchema) }),
  },
  {
    route: "POST /tokens",
    id: "createToken",
    summary: "Make a token that acts as you",
    body: newTokenSchema,
    status: 201,
    answer: tokenSchema.extend({ token: givenOnce }),
  },
  { route: "DELETE /tokens/{id}", id: "revokeToken", summary: "Revoke a token", answer: okSchema },
  {
    route: "GET /invitations",
    id: "listInvitations",
    summary: "The invitations that are still open",
    access: "owner",
    answer: z.object({ invitations: z.array(invitationSchema) }),
  },
  {
    route: "POST /invitations",
    id: "invite",
    summary: "Make a link that lets one person join",
    access: "owner",
    body: inviteSchema,
    status: 201,
    answer: invitationSchema.extend({ link: givenOnce }),
  },
  {
    route: "DELETE /invitations/{id}",
    id: "revokeInvitation",
    summary: "Revoke an invitation",
    access: "owner",
    answer: okSchema,
  },
  {
    route: "GET /members",
    id: "listMembers",
    summary: "The members, with this month's spending",
    access: "owner",
    answer: z.object({ members: z.array(memberSchema) }),
  },
  {
    route: "PATCH /members/{id}",
    id: "setMonthlyCap",
    summary: "Set a member's monthly cap in US dollars",
    access: "owner",
    body: monthlyCapSchema,
    answer: okSchema,
  },
  { route: "DELETE /members/{id}", id: "removeMember", summary: "Remove a member", access: "owner", answer: okSchema },
];
