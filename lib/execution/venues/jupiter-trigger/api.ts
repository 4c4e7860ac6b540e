import { type ZodType, z } from "zod";
import { ParleyError } from "@/lib/core/errors";
import { isSolanaAddress } from "@/lib/core/market/tokens";
import { plainLine } from "@/lib/core/text";
import { serviceOrigin } from "@/lib/platform/env";
import { type HttpReply, parseJson, readJson } from "@/lib/platform/http";
import type { Outbound } from "@/lib/platform/platform";

export const TRIGGER_NAME = "Jupiter Trigger";

export const MISSING_TRIGGER_KEY = `${TRIGGER_NAME} needs a key, which is free at developers.jup.ag/portal. Add it in Settings, or set JUPITER_API_KEY.`;

/** Jupiter sends a deposit or a withdrawal during the call, and answers once it has landed. */
const SENDING_TIMEOUT_MS = 45_000;

const HISTORY_PAGE = 100;
const MAX_HISTORY_PAGES = 10;

/**
 * Jupiter's proof that a wallet signed in. With it anyone can cancel or reprice the wallet's orders, so only the
 * browser keeps it, and the server has it for the length of one request. Only these characters are
 * safe in a header.
 */
export const BearerToken = z.string().regex(/^[\w.~+/=-]{16,4096}$/, "That is not a Jupiter sign-in.");

const Address = z.string().refine(isSolanaAddress);
const Id = z.string().regex(/^[\w-]{1,100}$/);

const Challenge = z.discriminatedUnion("type", [
  z.object({ type: z.literal("message"), challenge: z.string() }),
  z.object({ type: z.literal("transaction"), transaction: z.base64() }),
]);
export type TriggerChallenge = z.infer<typeof Challenge>;

const Vault = z.object({ userPubkey: Address, vaultPubkey: Address });

const Crafted = z.object({ transaction: z.base64(), requestId: Id });
export type CraftedTransaction = z.infer<typeof Crafted>;

const ListedOrder = z.object({
  id: Id,
  orderType: z.string(),
  orderState: z.string(),
  userPubkey: z.string(),
  inputMint: z.string(),
  outputMint: z.string(),
  privyWalletPubkey: z.string().nullish(),
  initialInputAmount: z.string().nullish(),
  triggerMint: z.string().nullish(),
  triggerCondition: z.string().nullish(),
  triggerPriceUsd: z.number().nullish(),
  trailingBps: z.number().nullish(),
  slippageBps: z.number().nullish(),
  expiresAt: z.number().nullish(),
  events: z.array(z.object({ type: z.string().nullish(), txSignature: z.string().nullish() })).nullish(),
});
export type ListedOrder = z.infer<typeof ListedOrder>;

const History = z.object({ orders: z.array(ListedOrder) });

/** The API's own errors. Its gateway answers `{code, message}`. */
const Refusal = z.object({ error: z.string(), details: z.record(z.string(), z.unknown()).nullish() });

interface Call {
  path: string;
  json?: object;
  token?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export async function requestChallenge(
  outbound: Outbound,
  walletPubkey: string,
  type: TriggerChallenge["type"],
  signal?: AbortSignal,
): Promise<TriggerChallenge> {
  const reply = await send(outbound, { path: "/auth/challenge", json: { walletPubkey, type }, signal });
  return read(reply, Challenge);
}

/** `signed` is a message's signature in base58, or a signed transaction in base64. Returns the bearer token. */
export async function verifyChallenge(
  outbound: Outbound,
  walletPubkey: string,
  type: TriggerChallenge["type"],
  signed: string,
): Promise<string> {
  const proof = type === "message" ? { signature: signed } : { signedTransaction: signed };
  const reply = await send(outbound, { path: "/auth/verify", json: { type, walletPubkey, ...proof } });
  return read(reply, z.object({ token: BearerToken })).token;
}

/** The calls that need a wallet's sign-in. */
export interface TriggerClient {
  /** Registers one on first use. */
  findVault(): Promise<z.infer<typeof Vault>>;
  craftDeposit(request: object): Promise<CraftedTransaction>;
  /** Jupiter sends the deposit. It can be repeated, and returns the order's id. */
  createOrder(request: object): Promise<string>;
  /** The rows of the order that a deposit paid for. A stop and a target may be a row each. */
  findOrder(order: { id: string | null; mint: string; depositSignature: string }): Promise<ListedOrder[]>;
  /** Stops the order from filling, and returns a fresh withdrawal. It can be repeated. */
  cancelOrder(id: string): Promise<CraftedTransaction>;
  /** Jupiter sends the withdrawal. */
  confirmCancel(id: string, cancelRequestId: string, signedTransaction: string): Promise<void>;
}

export function triggerClient(outbound: Outbound, token: string): TriggerClient {
  const call = async <T>(schema: ZodType<T>, request: Call): Promise<T> =>
    read(await send(outbound, { ...request, token }), schema);
  return {
    async findVault() {
      const found = await send(outbound, { path: "/vault", token });
      if (found.status !== 404) return read(found, Vault);
      const made = await send(outbound, { path: "/vault/register", token });
      // Another tab registered it first.
      return made.status === 409 ? call(Vault, { path: "/vault" }) : read(made, Vault);
    },
    craftDeposit: (json) => call(Crafted, { path: "/deposit/craft", json }),
    async createOrder(json) {
      const request = { path: "/orders/price", json, timeoutMs: SENDING_TIMEOUT_MS };
      return (await call(z.object({ id: Id }), request)).id;
    },
    async findOrder({ id, mint, depositSignature }) {
      const isOurs = (row: ListedOrder): boolean =>
        row.id === id || (row.events ?? []).some(({ txSignature }) => txSignature === depositSignature);
      const rows: ListedOrder[] = [];
      for (let page = 0; page < MAX_HISTORY_PAGES; page++) {
        const path = `/orders/history?mint=${mint}&limit=${HISTORY_PAGE}&offset=${page * HISTORY_PAGE}`;
        const { orders } = await call(History, { path });
        rows.push(...orders.filter(isOurs));
        if (orders.length < HISTORY_PAGE) break;
      }
      return rows;
    },
    cancelOrder: (id) => call(Crafted, { path: `/orders/price/cancel/${id}`, json: {} }),
    async confirmCancel(id, cancelRequestId, signedTransaction) {
      const json = { cancelRequestId, signedTransaction };
      const path = `/orders/price/confirm-cancel/${id}`;
      await call(z.object({ id: z.string() }), { path, json, timeoutMs: SENDING_TIMEOUT_MS });
    },
  };
}

async function send({ config, http }: Outbound, { path, token, ...request }: Call): Promise<HttpReply> {
  const key = config.env.JUPITER_API_KEY;
  if (!key) throw new ParleyError("bad_config", MISSING_TRIGGER_KEY);
  const jupiter = serviceOrigin(config.env, "jupiter", "https://api.jup.ag");
  const reply = await http.request({
    ...request,
    service: TRIGGER_NAME,
    url: `${serviceOrigin(config.env, "jupiter_trigger", jupiter)}/trigger/v2${path}`,
    headers: { "x-api-key": key, ...(token && { authorization: `Bearer ${token}` }) },
    confidential: true,
  });
  if (!token) return reply;
  if (reply.status === 401 && !isFromGateway(reply)) {
    throw new ParleyError("venue_sign_in_needed", "Your sign-in to Jupiter has ended. Sign in to it again.");
  }
  // What Jupiter says ends up in errors, alerts and logs.
  return { ...reply, text: reply.text.replaceAll(token, "[hidden]") };
}

function isFromGateway({ text }: HttpReply): boolean {
  return z.object({ code: z.number(), message: z.string() }).safeParse(parseJson(text)).success;
}

function read<T>(reply: HttpReply, schema: ZodType<T>): T {
  const { status, text } = reply;
  if ([401, 403].includes(status) && isFromGateway(reply))
    throw new ParleyError(
      "service_refused",
      `Jupiter denied access (HTTP ${status}). Check JUPITER_API_KEY.`,
    );
  const refusal = status >= 400 && status < 429 ? Refusal.safeParse(parseJson(text)).data : undefined;
  if (!refusal) return readJson(reply, schema);
  const said = [refusal.error, ...Object.values(refusal.details ?? {}).map(String)].join(": ");
  throw new ParleyError("service_refused", `Jupiter refused: ${plainLine(said, 200)}`);
}
