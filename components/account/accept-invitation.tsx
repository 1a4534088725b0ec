"use client";

import Link from "next/link";
import { type ReactNode, useRef } from "react";
import { Form } from "@/components/settings/section.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { Field } from "@/components/ui/field.tsx";
import { Input } from "@/components/ui/input.tsx";
import { MIN_PASSWORD_LENGTH } from "@/lib/access/account-schema.ts";
import { DOOR_CARD, Doorway, useEnter } from "./doorway.tsx";

type AcceptProps = { token: string; email?: string; signedInAs?: string };

export function AcceptInvitation({ token, email, signedInAs }: AcceptProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const enter = useEnter("/api/auth/accept-invitation");
  return (
    <Doorway title="Join this Musterboard" note="Your chats and private workers will be yours alone.">
      {signedInAs && (
        <Callout tone="warning">
          This browser is signed in as {signedInAs}. Joining switches it to the new account, and uses up the link.
        </Callout>
      )}
      <Form ref={form} className={DOOR_CARD} onSubmit={() => enter.mutate(form.current)} error={enter.error}>
        <input type="hidden" name="token" value={token} />
        <Field label="Name">
          <Input name="name" required maxLength={100} autoComplete="name" autoFocus />
        </Field>
        <Field
          label="Email"
          hint={email && "The link is for this address. If it has an account, this sets a new password."}
        >
          <Input
            name="email"
            type="email"
            required
            autoComplete="username"
            defaultValue={email}
            readOnly={Boolean(email)}
          />
        </Field>
        <Field label="Password" hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
          <Input name="password" type="password" required minLength={MIN_PASSWORD_LENGTH} autoComplete="new-password" />
        </Field>
        <Button type="submit" variant="primary" busy={enter.isPending || enter.isSuccess}>
          Join
        </Button>
      </Form>
    </Doorway>
  );
}

export function SpentInvitation(): ReactNode {
  return (
    <Doorway
      title="This invitation no longer works"
      note="It has been used, revoked or has expired. Ask whoever sent it for a new one."
    >
      <Button asChild className="self-center">
        <Link href="/sign-in">I already have an account</Link>
      </Button>
    </Doorway>
  );
}
