import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SkillsPage } from "@/components/skills/skills-page.tsx";
import { requireUser } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "Skills" };

export default async function Page(): Promise<ReactNode> {
  const { user } = await requireUser();
  return <SkillsPage isOwner={user.role === "owner"} />;
}
