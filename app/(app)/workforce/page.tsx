import type { Metadata } from "next";
import type { ReactNode } from "react";
import { WorkforcePage } from "@/components/workforce/workforce-page.tsx";
import { requireUser } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "Workforce" };

export default async function Page(): Promise<ReactNode> {
  const { user } = await requireUser();
  return <WorkforcePage isOwner={user.role === "owner"} />;
}
