"use client";

import { Globe, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge.tsx";
import { Button } from "@/components/ui/button.tsx";
import { plural } from "@/components/ui/format.ts";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { Input } from "@/components/ui/input.tsx";
import { Unloaded } from "@/components/workforce/unloaded.tsx";
import type { McpServerStatus } from "@/lib/tools/types.ts";
import { GrantedFolders } from "./granted-folders.tsx";
import { SearchSettings } from "./search-settings.tsx";
import { EmptyRow, Form, Row, Section } from "./section.tsx";
import { useChangeSettings, useSettings } from "./use-settings.ts";

export function ToolsPage(): ReactNode {
  const query = useSettings();
  const { data } = query;
  if (!data) return <Unloaded query={query} className="" />;
  return (
    <>
      <SearchSettings state={data} />
      <GrantedFolders state={data} />
      <Hosts hosts={data.settings.privateHosts} />
      <McpServers servers={data.tools.mcp} />
    </>
  );
}

function Hosts({ hosts }: { hosts: string[] }): ReactNode {
  const change = useChangeSettings();
  const [host, setHost] = useState("");
  const add = (): void =>
    change.mutate(
      { privateHosts: [...new Set([...hosts, host.trim().toLowerCase()])] },
      { onSuccess: () => setHost("") },
    );
  return (
    <Section
      title="Allowed private hosts"
      note="The web tools reach public addresses only, and these. Without a port, every port of the host is allowed."
    >
      {hosts.map((each) => (
        <Row key={each} icon={<Globe className="text-faint" />} title={each}>
          <IconButton
            label={`Remove ${each}`}
            disabled={change.isPending}
            onClick={() => change.mutate({ privateHosts: hosts.filter((other) => other !== each) })}
          >
            <X />
          </IconButton>
        </Row>
      ))}
      <Form className="px-4 py-3" error={change.error} onSubmit={add}>
        <div className="flex gap-2">
          <Input
            aria-label="Host"
            required
            pattern="\s*[^\s,*]+\s*"
            title="One host, with no wildcard"
            spellCheck={false}
            autoCapitalize="off"
            placeholder="wiki.internal:8080"
            value={host}
            onChange={({ target }) => setHost(target.value)}
          />
          <Button type="submit" busy={change.isPending}>
            <Plus /> Allow
          </Button>
        </div>
      </Form>
    </Section>
  );
}

const states = {
  connecting: <Badge tone="info">Connecting</Badge>,
  connected: <Badge tone="success">Connected</Badge>,
  failed: <Badge tone="danger">Failed</Badge>,
};

function McpServers({ servers }: { servers: McpServerStatus[] }): ReactNode {
  return (
    <Section
      title="MCP servers"
      note="Listed in the workspace’s .mcp.json. A tool that can change something asks for approval first."
    >
      {servers.length === 0 && <EmptyRow>None yet. Add one under mcpServers in .mcp.json, and restart.</EmptyRow>}
      {servers.map(({ name, state, error, tools }) => (
        <div key={name}>
          <Row
            title={
              <>
                {name} {states[state]}
              </>
            }
            note={error}
          />
          {tools.length > 0 && (
            <details className="-mt-2 px-4 pb-3">
              <summary className="w-fit cursor-pointer rounded text-xs text-muted hover:text-ink">
                {plural(tools.length, "tool")}
              </summary>
              <ul className="mt-2 flex flex-wrap gap-1">
                {tools.map((tool) => (
                  <li key={tool} className="rounded bg-hover px-1.5 py-0.5 font-mono text-xs wrap-anywhere">
                    {tool}
                  </li>
                ))}
              </ul>
            </details>
          )}
        </div>
      ))}
    </Section>
  );
}
