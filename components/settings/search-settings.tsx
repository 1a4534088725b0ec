import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Field } from "@/components/ui/field.tsx";
import { Input } from "@/components/ui/input.tsx";
import { Select } from "@/components/ui/select.tsx";
import type { SettingsState } from "@/lib/team/types.ts";
import { KeyField } from "./key-field.tsx";
import { Fixed, Form, Section } from "./section.tsx";
import { useChangeSettings } from "./use-settings.ts";

const providers = [
  { value: "", label: "None" },
  { value: "tavily", label: "Tavily" },
  { value: "brave", label: "Brave" },
  { value: "searxng", label: "SearXNG", hint: "Your own server. No key." },
] as const;

export function SearchSettings({ state: { settings, tools } }: { state: SettingsState }): ReactNode {
  const change = useChangeSettings("Search saved");
  const { search, fixed } = settings;
  const [provider, setProvider] = useState(search?.provider ?? ("" as const));
  const [apiKey, setApiKey] = useState("");
  const [baseUrl, setBaseUrl] = useState(search?.provider === "searxng" ? (search.baseUrl ?? "") : "");
  const same = provider === (search?.provider ?? "");
  const edited = !same || (provider === "searxng" ? baseUrl !== search?.baseUrl : apiKey.trim() !== "");

  function save(): void {
    const place =
      provider === "searxng" ? { baseUrl } : { ...(!same && { baseUrl: null }), ...(apiKey.trim() && { apiKey }) };
    change.mutate({ search: provider ? { provider, ...place } : null }, { onSuccess: () => setApiKey("") });
  }
  return (
    <Section
      title="Web search"
      badge={tools.search ? <Badge tone="success">On</Badge> : <Badge tone="warning">Not set up</Badge>}
      note={
        tools.search
          ? "Workers that have the search tool can search the web."
          : "Search is not offered to any worker until a provider is set up. They can still fetch pages whose address they know."
      }
    >
      <Form onSubmit={save} error={change.error}>
        <div className="grid gap-4 @lg:grid-cols-[1fr_2fr]">
          <Field label="Provider" hint={fixed.search && <Fixed by={fixed.search} />}>
            <Select
              options={providers}
              value={provider}
              disabled={Boolean(fixed.search)}
              onChange={(next) => {
                setProvider(next);
                setApiKey("");
              }}
            />
          </Field>
          {provider === "searxng" ? (
            <Field label="Address" hint="Its JSON format must be switched on.">
              <Input
                required
                inputMode="url"
                disabled={Boolean(fixed.search)}
                placeholder="http://localhost:8888"
                value={baseUrl}
                onChange={({ target }) => setBaseUrl(target.value)}
              />
            </Field>
          ) : (
            provider && (
              <KeyField
                value={apiKey}
                onChange={setApiKey}
                kept={same && Boolean(search?.hasKey)}
                fixedBy={fixed.search}
              />
            )
          )}
        </div>
        {edited && (
          <Button type="submit" variant="primary" className="self-start" busy={change.isPending}>
            Save
          </Button>
        )}
      </Form>
    </Section>
  );
}
