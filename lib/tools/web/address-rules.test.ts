import { expect, test } from "vitest";
import { isAllowedHost, isPublicAddress } from "./address-rules.ts";

const PRIVATE = `0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 168.63.129.16 169.254.169.254 172.31.0.1 192.0.0.192 192.168.1.1
  198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 2001::1 2002:7f00:1:: fd00:ec2::254
  fe80::1%eth0 fec0::1 ff02::1 not-an-address`;

test.each(PRIVATE.split(/\s+/))("%s is not public", (address) => expect(isPublicAddress(address)).toBe(false));

test.each(["8.8.8.8", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"])(
  "%s is public",
  (address) => expect(isPublicAddress(address)).toBe(true),
);

test.each([
  ["http://wiki.lan:8080/a", " Wiki.LAN ", true],
  ["https://wiki.lan/a", "wiki.lan:443", true],
  ["http://wiki.lan:8080/", "http://wiki.lan:8080/home", true],
  ["http://[::1]:9/", "::1", true],
  ["http://wiki.lan:8080/", "wiki.lan:80", false],
  ["http://a.wiki.lan/", "wiki.lan", false],
  ["http://wiki.lan.example/", "wiki.lan", false],
  ["http://wiki.lan/", "", false],
])("%s under the entry %j is allowed: %s", (url, entry, allowed) => {
  expect(isAllowedHost(new URL(url), [entry])).toBe(allowed);
});
