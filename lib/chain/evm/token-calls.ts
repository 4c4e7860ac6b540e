import { type Address, erc20Abi as abi, encodeFunctionData } from "viem";
import type { Call } from "./wire";

export function balanceCall(token: Address, owner: Address): Call {
  return {
    to: token,
    value: 0n,
    data: encodeFunctionData({ abi, functionName: "balanceOf", args: [owner] }),
  };
}

export function allowanceCall(token: Address, owner: Address, spender: Address): Call {
  const data = encodeFunctionData({ abi, functionName: "allowance", args: [owner, spender] });
  return { to: token, value: 0n, data };
}

export function approveCall(token: Address, spender: Address, amount: bigint): Call {
  const data = encodeFunctionData({ abi, functionName: "approve", args: [spender, amount] });
  return { to: token, value: 0n, data };
}
