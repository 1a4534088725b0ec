import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { getJson, postJson, request } from "@/components/live/api.ts";
import { Form, Row, Section } from "@/components/settings/section.tsx";
import { ShownOnce } from "@/components/settings/shown-once.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Confirm } from "@/components/ui/confirm.tsx";
import { formatTime } from "@/components/ui/format.ts";
import { Input } from "@/components/ui/input.tsx";
import { Unloaded } from "@/components/workforce/unloaded.tsx";
import type { ApiToken } from "@/lib/access/types.ts";

export function ApiTokens({ origin }: { origin: string }): ReactNode {
  const [name, setName] = useState("");
  const [doomed, setDoomed] = useState<ApiToken>();
  const query = useQuery({ queryKey: ["tokens"], queryFn: () => getJson<{ tokens: ApiToken[] }>("/api/tokens") });
  const create = useMutation({
    mutationFn: () => postJson<ApiToken & { token: string }>("/api/tokens", { name }),
    onSuccess() {
      setName("");
      query.refetch();
    },
  });
  async function revoke(): Promise<void> {
    await request(`/api/tokens/${doomed?.id}`, { method: "DELETE" });
    if (doomed?.id === create.data?.id) create.reset();
    await query.refetch();
  }
  const usage = (
    <>
      Copy it now: it is not shown again. To try it:
      <code className="mt-1 block font-mono wrap-anywhere">curl -H "Authorization: Bearer TOKEN" {origin}/api/me</code>
    </>
  );
  return (
    <Section title="API tokens" note="A script that holds one can do all that you can.">
      <Form onSubmit={create.mutate} error={create.error}>
        <div className="flex gap-2">
          <Input
            aria-label="Token name"
            required
            maxLength={100}
            placeholder="What it is for, such as nightly report"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <Button type="submit" variant="primary" busy={create.isPending}>
            Create token
          </Button>
        </div>
        {create.data && <ShownOnce label="Your new token" secret={create.data.token} hint={usage} />}
      </Form>
      {query.error && <Unloaded query={query} />}
      {query.data?.tokens.map((token) => (
        <Row
          key={token.id}
          icon={<KeyRound className="text-faint" />}
          title={token.name}
          note={`Created ${formatTime(token.createdAt)}`}
        >
          <Button size="sm" aria-label={`Revoke ${token.name}`} onClick={() => setDoomed(token)}>
            Revoke
          </Button>
        </Row>
      ))}
      <Confirm
        open={doomed !== undefined}
        onOpenChange={() => setDoomed(undefined)}
        title={`Revoke ${doomed?.name}?`}
        description="Whatever uses this token stops working."
        action="Revoke"
        onConfirm={revoke}
      />
    </Section>
  );
}
