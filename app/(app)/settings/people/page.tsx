import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PeoplePage } from "@/components/settings/people-page.tsx";
import { requireOwner } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "People" };

export default async function Page(): Promise<ReactNode> {
  await requireOwner();
  return <PeoplePage />;
}
