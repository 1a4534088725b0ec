import type { Metadata } from "next";
import type { ReactNode } from "react";
import { InboxPage } from "@/components/shell/inbox-page.tsx";
import { requireUser } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "Inbox" };

export default async function Page(): Promise<ReactNode> {
  await requireUser();
  return <InboxPage />;
}
