import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SignIn } from "@/components/account/sign-in.tsx";
import { visitor } from "@/lib/access/guard.ts";

export const metadata: Metadata = { title: "Sign in" };

export default async function Page({
  searchParams,
}: {
  searchParams: Promise<{ error?: string }>;
}): Promise<ReactNode> {
  const { app, user } = await visitor();
  if (user) redirect("/");
  return <SignIn badLink={(await searchParams).error === "link"} membersFirst={app.access.site.isPublic} />;
}
