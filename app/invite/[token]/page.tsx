import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AcceptInvitation, SpentInvitation } from "@/components/account/accept-invitation.tsx";
import { visitor } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "Invitation" };

export default async function Page({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  const { app, user } = await visitor();
  const { token } = await params;
  const invitation = await app.access.findInvitation(token);
  if (!invitation) return <SpentInvitation />;
  return <AcceptInvitation token={token} email={invitation.email} signedInAs={user?.name} />;
}
