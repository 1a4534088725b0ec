"use client";

import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { Row, Section } from "@/components/settings/section.tsx";
import { signOut } from "@/components/shell/sign-out.ts";
import { ThemeSwitch } from "@/components/shell/theme-switch.tsx";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Button } from "@/components/ui/button.tsx";
import { toastError } from "@/components/ui/toast.tsx";
import type { User } from "@/lib/access/types.ts";
import { ApiTokens } from "./api-tokens.tsx";

export function AccountPage({ user: { name, email, role }, origin }: { user: User; origin: string }): ReactNode {
  const leave = useMutation({ mutationFn: signOut, onError: toastError });
  return (
    <>
      <Section
        title="Account"
        note={role === "member" && "Models, budgets and tools are set by the workspace’s owner."}
      >
        <Row
          icon={<Avatar name={name} className="size-7 text-xs!" />}
          title={
            <>
              {name} {role === "member" && <Badge>Member</Badge>}
            </>
          }
          note={email ?? "Signed in with the link that the server prints"}
        >
          <Button size="sm" busy={leave.isPending} onClick={() => leave.mutate()}>
            <LogOut /> Sign out
          </Button>
        </Row>
        <Row title="Theme" note="For this browser">
          <ThemeSwitch />
        </Row>
      </Section>
      <ApiTokens origin={origin} />
    </>
  );
}
