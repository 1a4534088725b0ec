"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { getJson, postJson, request } from "@/components/live/api.ts";
import { Button } from "@/components/ui/button.tsx";
import { formatTime } from "@/components/ui/format.ts";
import { Input } from "@/components/ui/input.tsx";
import { toastError } from "@/components/ui/toast.tsx";
import { Unloaded } from "@/components/workforce/unloaded.tsx";
import type { Invitation } from "@/lib/access/types.ts";
import { Members } from "./members.tsx";
import { Form, Row, Section } from "./section.tsx";
import { ShownOnce } from "./shown-once.tsx";

const LOOPBACK = /^https?:\/\/(127\.|localhost\b|\[::1\])/;

export function PeoplePage(): ReactNode {
  const [email, setEmail] = useState("");
  const open = useQuery({
    queryKey: ["invitations"],
    queryFn: () => getJson<{ invitations: Invitation[] }>("/api/invitations"),
  });
  const invite = useMutation({
    mutationFn: (to: string) => postJson<Invitation & { link: string }>("/api/invitations", { email: to || undefined }),
    onSuccess() {
      setEmail("");
      open.refetch();
    },
  });
  const revoke = useMutation({
    mutationFn: (id: string) => request(`/api/invitations/${id}`, { method: "DELETE" }),
    onSuccess: (_, id) => id === invite.data?.id && invite.reset(),
    onError: toastError,
    onSettled: () => open.refetch(),
  });
  const made = invite.data;
  const reach =
    made && LOOPBACK.test(made.link)
      ? " This address opens only on this machine: serve with --public-url to reach others."
      : "";
  return (
    <>
      <Section
        title="Invite someone"
        note="Members get their own chats and private workers, and cannot change the workspace’s files or settings. Their workers use the workspace’s model keys, MCP servers, granted folders and allowed private hosts."
      >
        <Form onSubmit={() => invite.mutate(email)} error={invite.error}>
          <div className="flex gap-2">
            <Input
              type="email"
              aria-label="Their email"
              placeholder="Their email (optional)"
              autoComplete="off"
              value={email}
              onChange={({ target }) => setEmail(target.value)}
            />
            <Button type="submit" variant="primary" busy={invite.isPending}>
              Create link
            </Button>
          </div>
          {made && (
            <ShownOnce
              label="Invitation link"
              secret={made.link}
              hint={`Send it to ${made.email ?? "them"} yourself. It is shown only now, and works once within 7 days.${reach}`}
            />
          )}
        </Form>
        {open.error && <Unloaded query={open} />}
        {open.data?.invitations.map(({ id, email: to, expiresAt }) => (
          <Row
            key={id}
            icon={<Link2 className="text-faint" />}
            title={to ?? "Anyone with the link"}
            note={`Not used yet. Expires ${formatTime(expiresAt)}`}
          >
            <Button size="sm" busy={revoke.isPending && revoke.variables === id} onClick={() => revoke.mutate(id)}>
              Revoke
            </Button>
          </Row>
        ))}
      </Section>
      <Members onResetPassword={invite.mutate} />
    </>
  );
}
