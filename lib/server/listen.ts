import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { isLoopback } from "../access/site.ts";

/** Serving beyond loopback takes a public URL, because the Host and Origin checks need to know our name. */
export function checkPublicUrl(host: string, publicUrl: string | undefined): URL | undefined {
  if (!publicUrl) {
    if (isLoopback(host)) return undefined;
    throw new Error(
      `--host ${host} opens the server to other machines, so it needs the address that people will open. ` +
        "Add --public-url https://muster.example.com, or set MUSTER_PUBLIC_URL.",
    );
  }
  const url = URL.parse(publicUrl);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new Error(`The public URL must look like https://muster.example.com, with no path, but it is "${publicUrl}".`);
}

/** Resolves to the URL at which this machine reaches the server. */
export async function listen(server: Server, host: string, port: number): Promise<URL> {
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "another program is using it" : error.message;
    throw new Error(`Cannot listen on port ${port} of ${host}: ${cause}. Choose another with --port.`);
  });
  const bound = server.address() as AddressInfo;
  const address = ["0.0.0.0", "::"].includes(bound.address) ? "127.0.0.1" : bound.address;
  return new URL(`http://${address.includes(":") ? `[${address}]` : address}:${bound.port}`);
}
