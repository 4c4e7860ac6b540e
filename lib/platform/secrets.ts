import type { Env } from "./config";

const SECRET_NAME = /_(KEY|TOKEN|SECRET|PASSWORD)$|^PARLEY_RPC_|^DATABASE_URL$/;

/** Shorter values would also match ordinary words. */
const MIN_SECRET_LENGTH = 8;

/** A part of a URL such as `ethereum` or `mainnet-beta`. Blanking it would corrupt vendors' replies. */
const PLAIN_WORD = /^[a-z_-]{1,19}$/;

export type Redact = (text: string) => string;

/** Blanks configured secrets out of text that came from elsewhere, since services echo keys in errors. */
export function redactor(env: Env): Redact {
  const secrets = Object.entries(env)
    .flatMap(([name, value]) => (value && SECRET_NAME.test(name) ? [value, ...credentialsIn(value)] : []))
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .sort((a, b) => b.length - a.length);
  return (text) => secrets.reduce((clean, secret) => clean.replaceAll(secret, "[secret]"), text);
}

/** RPC providers put the key in the path or the query, and may echo it without the rest of the URL. */
function credentialsIn(value: string): string[] {
  const url = URL.parse(value);
  if (!url) return [];
  const inPath = url.protocol.startsWith("http") ? url.pathname.split("/") : [];
  return [
    url.password,
    ...[...inPath, ...url.searchParams.values()].filter((part) => !PLAIN_WORD.test(part)),
  ];
}
