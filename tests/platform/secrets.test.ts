import { expect, test } from "vitest";
import { redactor } from "@/lib/platform/secrets";

const redact = redactor({
  PARLEY_RPC_ETHEREUM:
    "https://rpc.example/ethereum/9f8e7d6c5b4a3210?network=avalanche&key=abcdefghijklmnopqrstuvwxyz",
  DATABASE_URL: "postgres://parley:lowercase@db.example/parley",
});

test("a key is blanked out of an RPC's URL, even where it is echoed alone", () => {
  expect(redact("bad key 9f8e7d6c5b4a3210 or abcdefghijklmnopqrstuvwxyz, password lowercase")).toBe(
    "bad key [secret] or [secret], password [secret]",
  );
});

test("keys are blanked, including one that is only part of an RPC URL", () => {
  const redact = redactor({
    OPENAI_API_KEY: "sk-marker-one",
    PARLEY_RPC_SOLANA: "https://rpc.test/?api-key=marker-two",
  });
  expect(redact("bad key sk-marker-one; unknown marker-two")).toBe("bad key [secret]; unknown [secret]");
});

test("a plain word in that URL is no secret, since vendors' replies hold it too", () => {
  const reply = '{"chainId":"ethereum","also":"avalanche"}';
  expect(redact(reply)).toBe(reply);
});

test("a webhook's address and an ntfy topic are secrets, unless the topic is a word", () => {
  const DISCORD_WEBHOOK_URL = "https://discord.example/api/webhooks/1/Tok3n-of-the-hook";
  const text = `${DISCORD_WEBHOOK_URL} Tok3n-of-the-hook desk-7f3a9c ethereum`;
  expect(redactor({ DISCORD_WEBHOOK_URL, NTFY_TOPIC: "desk-7f3a9c" })(text)).toBe(
    "[secret] [secret] [secret] ethereum",
  );
  expect(redactor({ NTFY_TOPIC: "ethereum" })(text)).toBe(text);
});

test("the embedded database's password is a secret too", () => {
  const redact = redactor({
    PARLEY_INTERNAL_DATABASE_URL: "postgresql://parley:0a1b2c3d4e@127.0.0.1:5432/postgres",
  });
  expect(redact("password 0a1b2c3d4e")).toBe("password [secret]");
});
