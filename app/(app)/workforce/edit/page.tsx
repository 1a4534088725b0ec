import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { type Query, targetOf } from "@/components/workforce/links.ts";
import { TeamEditor } from "@/components/workforce/team-editor.tsx";
import { WorkerEditor } from "@/components/workforce/worker-editor.tsx";
import { requireUser } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "Workforce" };

export default async function Page({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  const isOwner = (await requireUser()).user.role === "owner";
  const target = targetOf(await searchParams);
  if (!target || target.kind === "skill") notFound();
  const key = JSON.stringify(target);
  if (target.kind === "team") return <TeamEditor key={key} target={target} isOwner={isOwner} />;
  return <WorkerEditor key={key} opening={{ target }} isOwner={isOwner} />;
}
