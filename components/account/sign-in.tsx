"use client";

import { type ReactNode, useRef, useState } from "react";
import { Form } from "@/components/settings/section.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { Field } from "@/components/ui/field.tsx";
import { Input } from "@/components/ui/input.tsx";
import { Segmented } from "@/components/ui/segmented.tsx";
import { DOOR_CARD, Doorway, useEnter } from "./doorway.tsx";

const roles = [
  { value: "owner", label: "I run this server" },
  { value: "member", label: "I was invited" },
] as const;

/** On a server that others reach, most visitors are members. On this machine alone, most are its owner. */
export function SignIn({ badLink, membersFirst }: { badLink: boolean; membersFirst: boolean }): ReactNode {
  const [role, setRole] = useState<"owner" | "member">(membersFirst && !badLink ? "member" : "owner");
  return (
    <Doorway title="Sign in to Musterboard">
      {badLink && (
        <Callout tone="danger">
          That link is not valid for this server. It may be cut short, or from another workspace.
        </Callout>
      )}
      <Segmented label="Who you are" options={roles} value={role} onChange={setRole} className="h-8! bg-active!" />
      {role === "owner" ? <OwnerForm /> : <MemberForm />}
    </Doorway>
  );
}

function OwnerForm(): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const enter = useEnter("/api/auth/sign-in");
  const [pasted, setPasted] = useState("");
  return (
    <Form ref={form} className={DOOR_CARD} onSubmit={() => enter.mutate(form.current)} error={enter.error}>
      <div>
        <p>Open the link in the terminal where you started Musterboard. It looks like this:</p>
        <p className="mt-2.5 rounded-md border bg-sunken px-3 py-2 font-mono text-xs text-muted">
          Sign in: <span className="text-accent">http://…/?token=…</span>
        </p>
      </div>
      <Field
        label="Or paste the link or its token"
        hint="The token is MUSTER_TOKEN if you set it, or else in the workspace’s .muster/token."
      >
        <Input
          type="password"
          required
          autoComplete="off"
          value={pasted}
          onChange={({ target }) => setPasted(target.value)}
        />
      </Field>
      <input
        type="hidden"
        name="token"
        value={
          pasted.includes("?token=") ? `${new URLSearchParams(pasted.slice(pasted.indexOf("?"))).get("token")}` : pasted
        }
      />
      <Button type="submit" variant="primary" busy={enter.isPending || enter.isSuccess}>
        Sign in
      </Button>
    </Form>
  );
}

function MemberForm(): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const enter = useEnter("/api/auth/sign-in");
  return (
    <Form ref={form} className={DOOR_CARD} onSubmit={() => enter.mutate(form.current)} error={enter.error}>
      <Field label="Email">
        <Input name="email" type="email" required autoComplete="username" />
      </Field>
      <Field label="Password" hint="Forgot it, or have no account? Ask the owner for a link.">
        <Input name="password" type="password" required autoComplete="current-password" />
      </Field>
      <Button type="submit" variant="primary" busy={enter.isPending || enter.isSuccess}>
        Sign in
      </Button>
    </Form>
  );
}
