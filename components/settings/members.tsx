import { type UseQueryResult, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Ellipsis, Gauge, KeyRound, UserMinus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { getJson, request } from "@/components/live/api.ts";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Confirm } from "@/components/ui/confirm.tsx";
import { Dialog } from "@/components/ui/dialog.tsx";
import { Field } from "@/components/ui/field.tsx";
import { Input } from "@/components/ui/input.tsx";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu.tsx";
import { Unloaded } from "@/components/workforce/unloaded.tsx";
import type { Member } from "@/lib/access/types.ts";
import { dollars, readAmount } from "./amounts.ts";
import { EmptyRow, Form, Row, Section } from "./section.tsx";

const queryKey = ["members"];

export function useMembers(): UseQueryResult<Member[]> {
  return useQuery({ queryKey, queryFn: async () => (await getJson<{ members: Member[] }>("/api/members")).members });
}

export function Members({ onResetPassword }: { onResetPassword: (email: string) => void }): ReactNode {
  const query = useMembers();
  return (
    <Section title="Members" note="With what each has spent this month. The app does not show you their conversations.">
      {!query.data && <Unloaded query={query} className="p-4" />}
      {query.data?.length === 0 && <EmptyRow>Only you so far.</EmptyRow>}
      {query.data?.map((member) => (
        <MemberRow key={member.id} member={member} onResetPassword={() => onResetPassword(member.email)} />
      ))}
    </Section>
  );
}

function MemberRow({ member, onResetPassword }: { member: Member; onResetPassword: () => void }): ReactNode {
  const client = useQueryClient();
  const [dialog, setDialog] = useState<"cap" | "remove">();
  const { id, name, email, spent, monthlyCap } = member;
  async function send(method: string, body?: object): Promise<void> {
    await request(`/api/members/${id}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    await client.invalidateQueries({ queryKey });
  }
  const close = (): void => setDialog(undefined);
  const trigger = (
    <Button variant="ghost" size="icon" aria-label={`Manage ${name}`}>
      <Ellipsis />
    </Button>
  );
  return (
    <Row
      icon={<Avatar name={name.replaceAll(".", "")} className="size-7 text-xs!" />}
      title={
        <>
          {name} {spent >= (monthlyCap ?? Infinity) && <Badge tone="warning">At the cap</Badge>}
        </>
      }
      note={email}
    >
      <p className="text-right tabular-nums">
        {dollars(spent)}{" "}
        <span className="block text-xs text-faint">
          {monthlyCap === undefined ? "no cap" : `of ${dollars(monthlyCap)}`}
        </span>
      </p>
      <Menu trigger={trigger}>
        <MenuItem onSelect={() => setDialog("cap")}>
          <Gauge /> Set a monthly cap…
        </MenuItem>
        <MenuItem onSelect={onResetPassword}>
          <KeyRound /> Make a password reset link
        </MenuItem>
        <MenuSeparator />
        <MenuItem danger onSelect={() => setDialog("remove")}>
          <UserMinus /> Remove…
        </MenuItem>
      </Menu>
      {dialog === "cap" && (
        <CapDialog member={member} onSave={(cap) => send("PATCH", { monthlyCap: cap })} onClose={close} />
      )}
      <Confirm
        open={dialog === "remove"}
        onOpenChange={close}
        title={`Remove ${name}?`}
        description="Their sign-ins and API tokens stop working, and their runs pause. A new invitation would not bring their conversations back."
        action="Remove"
        onConfirm={() => send("DELETE")}
      />
    </Row>
  );
}

type CapDialogProps = { member: Member; onSave: (cap: number | null) => Promise<void>; onClose: () => void };

function CapDialog({ member, onSave, onClose }: CapDialogProps): ReactNode {
  const [typed, setTyped] = useState(`${member.monthlyCap ?? ""}`);
  const save = useMutation({ mutationFn: onSave, onSuccess: onClose });
  const cap = typed.trim() ? readAmount(typed) : null;
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="sm"
      title={`Monthly cap for ${member.name}`}
      description="At the cap their runs pause, until you raise it or the month ends. Only models with a known price count."
    >
      <Form className="" error={save.error} onSubmit={() => cap !== undefined && save.mutate(cap)}>
        <Field
          label="US dollars a month"
          hint="Leave it empty for no cap."
          error={cap === undefined && "Give an amount, such as 25 or 7.50."}
        >
          <Input inputMode="decimal" value={typed} onChange={({ target }) => setTyped(target.value)} />
        </Field>
        <Button type="submit" variant="primary" className="self-end" disabled={cap === undefined} busy={save.isPending}>
          Save
        </Button>
      </Form>
    </Dialog>
  );
}
