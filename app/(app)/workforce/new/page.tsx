import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type Query, targetOf } from "@/components/workforce/links.ts";
import { WorkerEditor } from "@/components/workforce/worker-editor.tsx";
import { requireUser } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "New worker" };

/** A worker named in the query is forked. */
export default async function Page({ searchParams }: { searchParams: Promise<Query> }): Promise<ReactNode> {
  const isOwner = (await requireUser()).user.role === "owner";
  const named = targetOf(await searchParams);
  const from = named && "id" in named ? named : undefined;
  const id = from ? `my-${from.id.replace(".", "-")}` : "";
  const target = { kind: isOwner && !from ? "worker" : "private", id } as const;
  return <WorkerEditor key={id} opening={{ target, isNew: true, from }} isOwner={isOwner} />;
}
