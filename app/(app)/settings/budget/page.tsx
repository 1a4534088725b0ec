import type { Metadata } from "next";
import type { ReactNode } from "react";
import { BudgetPage } from "@/components/settings/budget-page.tsx";
import { requireOwner } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "Budget" };

export default async function Page(): Promise<ReactNode> {
  await requireOwner();
  return <BudgetPage />;
}
