import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
/** Azure's host agent answers on an address from a public range. */
const AZURE_HOST = "168.63.129.16";

/** Only ordinary internet addresses pass. An IPv6 address that wraps an IPv4 one is judged by the inner address. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  if (parsed.kind() === "ipv4") return parsed.range() === "unicast" && parsed.toString() !== AZURE_HOST;
  if (parsed.match(NAT64)) return isPublicAddress(parsed.toByteArray().slice(12).join("."));
  return parsed.range() === "unicast" && parsed.match(GLOBAL_IPV6);
}

/** An entry is `host` (any port) or `host:port`. A pasted URL counts as its host and port. */
export function isAllowedHost(url: URL, privateHosts: readonly string[]): boolean {
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  return privateHosts.some((entry) => {
    const authority = entry.trim().replace(/^https?:\/\/|\/.*$/gi, "");
    const spelled = ipaddr.IPv6.isValid(authority) ? `[${authority}]` : authority;
    return URL.parse(`http://${spelled}`)?.hostname === url.hostname && (/:(\d+)$/.exec(spelled)?.[1] ?? port) === port;
  });
}
