// A node on another network would report every wallet as emptied and every pending trade as lost, and neither can be undone.
import { z } from "zod";
import type { Config } from "@/lib/platform/config";
import { type HttpReply, parseJson, readJson } from "@/lib/platform/http";
import type { RpcNode, RpcSender } from "./rpc-node";

interface NetworkCheck {
  isTrusted: boolean;
  /** The question that is under way. It gives whether the node said. */
  asking?: Promise<boolean>;
}

/** By the variable that sets the node. */
const checks = new WeakMap<Config, Map<string, NetworkCheck>>();

/** Nodes word a refusal in many ways, so only a repeated error is taken for one. */
const MAX_TRIES = 3;

const Answer = z.object({ result: z.unknown().optional() });

const resultOf = ({ text }: HttpReply): unknown => Answer.safeParse(parseJson(text)).data?.result;

/**
 * Asks a user's own node for its network beside each call, until it has named the right one, or has answered a call
 * and will not say. The wrong one throws `bad_config`. Calls share the question, so `ask` must carry no caller's signal.
 */
export function checkingNetwork(
  config: Config,
  { variable, network }: RpcNode,
  { send, ask }: Record<"send" | "ask", RpcSender>,
): RpcSender {
  if (!config.env[variable]) return send;
  const known = checks.get(config) ?? new Map<string, NetworkCheck>();
  const check = known.get(variable) ?? { isTrusted: false };
  checks.set(config, known.set(variable, check));

  async function askNetwork(): Promise<boolean> {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const reply = await ask(network.method, []);
      // An outage is no refusal to say, so it throws.
      const result = reply.status >= 500 ? readJson(reply, Answer).result : resultOf(reply);
      if (typeof result !== "string") continue;
      network.require(result);
      return true;
    }
    return false;
  }

  return async (method, params) => {
    if (check.isTrusted) return send(method, params);
    check.asking ??= askNetwork().finally(() => {
      check.asking = undefined;
    });
    const [hasSaid, reply] = await Promise.all([check.asking, send(method, params)]);
    check.isTrusted ||= hasSaid || resultOf(reply) !== undefined;
    return reply;
  };
}
