import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SkillEditor } from "@/components/skills/skill-editor.tsx";
import { requireOwner } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "New skill" };

export default async function Page(): Promise<ReactNode> {
  await requireOwner();
  return <SkillEditor opening={{ target: { kind: "skill", name: "", place: "workspace" }, isNew: true }} isOwner />;
}
