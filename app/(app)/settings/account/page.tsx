import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AccountPage } from "@/components/account/account-page.tsx";
import { requireUser } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "Account" };

export default async function Page(): Promise<ReactNode> {
  const { app, user } = await requireUser();
  return <AccountPage user={user} origin={app.access.site.url.origin} />;
}
