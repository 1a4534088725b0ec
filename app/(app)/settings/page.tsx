import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { ModelsPage } from "@/components/settings/models-page.tsx";
import { requireUser } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "Models" };

export default async function Page(): Promise<ReactNode> {
  const { user } = await requireUser();
  return user.role === "owner" ? <ModelsPage /> : redirect("/settings/account");
}
