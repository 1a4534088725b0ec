import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { PromptEditor } from "@/components/skills/prompt-editor.tsx";
import { SkillEditor } from "@/components/skills/skill-editor.tsx";
import { type Query, targetOf } from "@/components/workforce/links.ts";
import { requireUser } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "Skills" };

export default async function Page({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  const isOwner = (await requireUser()).user.role === "owner";
  const target = targetOf(await searchParams);
  const key = JSON.stringify(target);
  if (target?.kind === "prompt") return <PromptEditor key={key} target={target} isOwner={isOwner} />;
  if (target?.kind !== "skill") notFound();
  return <SkillEditor key={key} opening={{ target }} isOwner={isOwner} />;
}
