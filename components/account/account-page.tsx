"use client";

import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { postJson } from "@/components/live/api.ts";
import { Row, Section } from "@/components/settings/section.tsx";
import { currentTheme, setTheme, type Theme } from "@/components/shell/theme.ts";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Select } from "@/components/ui/select.tsx";
import { toastError } from "@/components/ui/toast.tsx";
import type { User } from "@/lib/access/types.ts";
import { ApiTokens } from "./api-tokens.tsx";

const themes = [
  { value: "system", label: "As the system" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
] as const;

export function AccountPage({ user: { name, email, role }, origin }: { user: User; origin: string }): ReactNode {
  const [theme, showTheme] = useState<Theme>();
  useEffect(() => showTheme(currentTheme()), []);
  const signOut = useMutation({
    mutationFn: () => postJson("/api/auth/sign-out", {}),
    onError: toastError,
    onSuccess() {
      // Drafts belong to whoever wrote them.
      sessionStorage.clear();
      window.location.assign("/sign-in");
    },
  });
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
          <Button size="sm" busy={signOut.isPending} onClick={() => signOut.mutate()}>
            <LogOut /> Sign out
          </Button>
        </Row>
        <Row title="Theme" note="For this browser">
          <Select
            aria-label="Theme"
            className="w-36!"
            options={themes}
            value={theme}
            onChange={(next) => {
              setTheme(next);
              showTheme(next);
            }}
          />
        </Row>
      </Section>
      <ApiTokens origin={origin} />
    </>
  );
}
