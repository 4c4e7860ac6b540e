import { Keypair, SystemProgram } from "@solana/web3.js";
import { expect, test, vi } from "vitest";
import { DAY_MS, MINUTE_MS } from "@/lib/core/time";
import { TRIGGER_CONSENT } from "@/lib/core/trading/trigger";
import { readExitOffer } from "@/lib/orders/standing/protect";
import { acceptTriggerConsent } from "@/lib/orders/standing/trigger/consent";
import { prepareTriggerDeposit } from "@/lib/orders/standing/trigger/place";
import { createLog } from "@/lib/platform/log";
import { probeService } from "@/lib/worker/doctor";
import { expectCode } from "@/tests/support/desk";
import { testConfig } from "@/tests/support/platform";
import { key, newAddress, USDC } from "@/tests/support/solana/addresses";
import { HELD, openTriggerDesk } from "./trigger-desk";

const PAIR = { stopUsd: 1.8, targetUsd: 2.5 };
const isCreate = (path) => path.endsWith("/orders/price");

/** Changes the rows that Jupiter lists for its orders. */
function relist(trigger, change) {
  trigger.intercept = async (path, answer) =>
    path.endsWith("/history") ? { json: { orders: change((await answer()).json.orders) } } : null;
}

test("Jupiter hears nothing until the user has accepted its custody, which is recorded once, word for word", async () => {
  const { session, trigger, wallet, draft, signIn, signDeposit, submit } = await openTriggerDesk({
    consent: false,
  });
  const id = await draft(PAIR);
  await expectCode(signIn(id), "needs_acknowledgement");
  await expectCode(
    prepareTriggerDeposit(session, id, trigger.signIn(wallet.address)),
    "needs_acknowledgement",
  );
  await expectCode(acceptTriggerConsent(session, TRIGGER_CONSENT.slice(1)), "bad_input");
  expect(trigger.requests).toEqual([]);

  await acceptTriggerConsent(session, TRIGGER_CONSENT);
  const [record] = await session.db.triggerConsent.findMany();
  await acceptTriggerConsent(session, TRIGGER_CONSENT);
  expect(await session.db.triggerConsent.findMany()).toEqual([{ ...record, statements: TRIGGER_CONSENT }]);
  // A hardware wallet's way in.
  await signIn(id, "transaction");
  expect(await submit(id, await signDeposit(id))).toMatchObject({
    status: "open",
    held: `${HELD}`,
    problem: null,
  });
});

test("a holding that the ledger knows only by address is offered under the symbol that was found since", async () => {
  const { session, position } = await openTriggerDesk();
  await session.db.tokenDisplay.updateMany({ where: position.token, data: { symbol: "JOLT" } });
  expect((await readExitOffer(session, position)).token.symbol).toBe("JOLT");
});

test("every kind of order reaches Jupiter with its direction and its slippage", async () => {
  const { trigger, place, expectLedgerExplained } = await openTriggerDesk();
  const leg = (triggerCondition, triggerPriceUsd, slippageBps) => ({
    triggerCondition,
    triggerPriceUsd,
    slippageBps,
  });
  const kinds = [
    [{ stopUsd: 1.8, slippageBps: 300 }, [leg("below", 1.8, 300)]],
    [{ trailPct: 12.5 }, [{ triggerCondition: "below", trailingBps: 1250, slippageBps: 1000 }]],
    [{ targetUsd: 2.5 }, [leg("above", 2.5, 100)]],
    [PAIR, [leg("above", 2.5, 100), leg("below", 1.8, 1000)]],
    [{ entryUsd: 1.5, slippageBps: 50 }, [leg("below", 1.5, 50)]],
  ];
  for (const [terms, legs] of kinds) {
    expect(await place(terms, { amountIn: 20_000_000n })).toMatchObject({ status: "open", problem: null });
    expect(trigger.orders.at(-1).legs).toMatchObject(legs);
  }
  await expectLedgerExplained();
});

test("what Jupiter cannot do, or would do at once, is refused before the wallet is asked", async () => {
  const { trigger, draft, signIn, signDeposit, movePrice } = await openTriggerDesk();
  for (const [terms, reason] of [
    [{ stopUsd: 2.1 }, "already at or below the stop"],
    [{ targetUsd: 1.9 }, "already at or above the target"],
    [{ entryUsd: 2.1 }, "already at or below the limit"],
    [{ trailPct: 10, targetUsd: 3 }, "cannot pair a trailing stop"],
    [{ trailPct: 0.4 }, "0.5% to 90%"],
    [{ stopUsd: 1.8, slippageBps: null }, "Set a slippage limit"],
  ])
    await expect(draft(terms)).rejects.toThrow(reason);
  await expect(signDeposit(await draft(PAIR, { amountIn: 4_000_000n }))).rejects.toThrow("at least 10 USD");

  const id = await draft(PAIR);
  await signIn(id);
  movePrice(1.79);
  await expect(signDeposit(id)).rejects.toThrow("already at or below the stop");
  expect(trigger.orders).toEqual([]);
});

test("once a vault is pinned, no deposit goes to another", async () => {
  const { trigger, wallet, place } = await openTriggerDesk();
  await place(PAIR, { amountIn: HELD / 2n });
  const pinned = trigger.vaults.get(wallet.address).publicKey;
  trigger.vaults.set(wallet.address, Keypair.generate());
  await expect(place(PAIR, { amountIn: HELD / 2n })).rejects.toThrow(`it was ${pinned} before`);
});

test("a deposit that the wallet changed, or held too long, is not sent and can be signed again", async () => {
  const { chain, trigger, wallet, draft, signDeposit, submit } = await openTriggerDesk();
  const id = await draft(PAIR);
  const tip = SystemProgram.transfer({
    fromPubkey: key(wallet.address),
    toPubkey: key(newAddress()),
    lamports: 1,
  });
  const changed = await signDeposit(id, { edit: ({ instructions }) => instructions.push(tip) });
  await expect(submit(id, changed)).rejects.toThrow("different instructions");
  const slow = await signDeposit(id);
  chain.advanceSeconds(35);
  await expectCode(submit(id, slow), "blockhash_expired");
  expect(trigger.requests.filter(({ url }) => isCreate(url.pathname))).toEqual([]);
  expect(await submit(id, await signDeposit(id))).toMatchObject({ status: "open" });
});

test("an order that Jupiter recorded on other terms is stopped, reported and can be withdrawn", async () => {
  const { trigger, place, withdraw, alerts, expectLedgerExplained } = await openTriggerDesk();
  for (const [change, found] of [
    [{ slPriceUsd: 0.18 }, "the stop's price is 0.18, not 1.8"],
    [{ tpPriceUsd: 2.4 }, "the target's price is 2.4, not 2.5"],
    [{ slSlippageBps: undefined }, "the stop's slippage in basis points is 2000, not 1000"],
    [{ expiresAt: Date.now() + 900 * DAY_MS }, "the expiry is"],
    [{ triggerMint: USDC }, "the token watched is"],
    [{ userPubkey: newAddress() }, "the wallet is"],
    [{ orderType: "single", triggerCondition: "above", triggerPriceUsd: 2.5 }, "the kind of order is single"],
  ]) {
    trigger.misrecord = (body) => Object.assign(body, change);
    const order = await place(PAIR);
    expect(order).toMatchObject({
      status: "failed",
      held: `${HELD}`,
      problem: expect.stringContaining(found),
    });
    expect(trigger.orders.at(-1).state).toBe("pending_withdraw");
    expect((await alerts()).at(-1).body).toContain(found);
    expect(await withdraw(order.id)).toMatchObject({ held: "0", final: true });
  }
  await expectLedgerExplained();
});

test("a term that Jupiter does not report is named, and not taken as confirmed", async () => {
  const { trigger, place, protection } = await openTriggerDesk();
  relist(trigger, (rows) => rows.slice(0, 1));
  expect(await place(PAIR)).toMatchObject({
    status: "open",
    problem: expect.stringContaining("leaves out the stop"),
  });
  expect((await protection()).detail).toContain("not confirmed");
});

test.each([
  [["failed", "failed"], "failed", expect.stringContaining("the order's state is failed, not open")],
  [["open", "cancelled"], "failed", expect.stringContaining("the order's state is cancelled, not open")],
  [["expired", "pending_withdraw"], "failed", expect.stringMatching(/is pending_withdraw, not open\.$/)],
  [["executing", "cancelled"], "open", null],
])("an order whose legs Jupiter lists as %j is %s", async (states, status, problem) => {
  const { trigger, place } = await openTriggerDesk();
  relist(trigger, (rows) => rows.map((row, index) => ({ ...row, orderState: states[index] })));
  expect(await place(PAIR)).toMatchObject({ status, problem });
  const cancels = trigger.requests.filter(({ url }) => url.pathname.includes("/cancel/"));
  expect(cancels).toHaveLength(states.includes("open") ? 1 : 0);
});

test("with Jupiter's replies lost, the chain finds the deposit, and asking again makes no second order", async () => {
  const { trigger, draft, signDeposit, submit, poll, withdraw, expectLedgerExplained } =
    await openTriggerDesk();
  for (const recover of [submit, withdraw]) {
    const id = await draft(PAIR, { amountIn: HELD / 2n });
    const signed = await signDeposit(id);
    trigger.intercept = async (_path, answer) => ({ ...(await answer()), status: 504, json: {} });
    await expect(submit(id, signed)).rejects.toThrow("do not place this order twice");
    trigger.intercept = null;
    expect(await poll(id)).toMatchObject({ status: "placing", held: `${HELD / 2n}` });
    trigger.ahead += 2 * MINUTE_MS;
    expect(await poll(id)).toMatchObject({
      status: "open",
      problem: expect.stringContaining("could not read"),
    });
    expect(await recover(id)).toMatchObject({
      status: recover === submit ? "open" : "cancelled",
      problem: null,
    });
  }
  expect(trigger.orders).toHaveLength(2);
  await expectLedgerExplained();
});

test("a stop does not show as placed while Jupiter has the deposit and has not confirmed the order", async () => {
  const { trigger, draft, signDeposit, submit, poll, protection } = await openTriggerDesk();
  const id = await draft(PAIR);
  const signed = await signDeposit(id);
  trigger.intercept = async (_path, answer) => ({ ...(await answer()), status: 504, json: {} });
  await expectCode(submit(id, signed), "service_unreachable");
  trigger.intercept = null;
  trigger.ahead += 2 * MINUTE_MS;
  await poll(id);
  expect(await protection()).toMatchObject({
    status: "none",
    detail: expect.stringContaining("not confirmed"),
  });
  await submit(id);
  expect((await protection()).status).toBe("order");
});

test("an order on other terms that could not be stopped is said to be live", async () => {
  const { trigger, place, withdraw } = await openTriggerDesk();
  trigger.misrecord = (body) => Object.assign(body, { slPriceUsd: 0.18 });
  trigger.intercept = (path) => (path.includes("/cancel/") ? { status: 503, json: {} } : null);
  const order = await place(PAIR);
  expect(order.problem).toContain("may still fill on those terms");
  trigger.intercept = null;
  expect((await withdraw(order.id)).problem).not.toContain("may still fill");
});

test("a deposit that is refused, dropped or fails on the chain ends as failed, and says why", async () => {
  const { chain, trigger, token, wallet, draft, signDeposit, submit, place, poll } = await openTriggerDesk();
  const id = await draft(PAIR);
  trigger.intercept = (path) =>
    isCreate(path) ? { status: 400, json: { error: "Transaction was modified" } } : null;
  await expect(submit(id, await signDeposit(id))).rejects.toThrow(
    "Jupiter refused: Transaction was modified",
  );
  trigger.intercept = null;
  expect(await poll(id)).toMatchObject({ status: "failed", final: false });

  chain.drop();
  const dropped = await place(PAIR);
  expect(dropped).toMatchObject({ status: "placing", held: "0" });
  chain.advanceSeconds(120);
  expect(await poll(id)).toMatchObject({
    status: "failed",
    final: true,
    problem: expect.stringContaining("modified"),
  });
  expect(await poll(dropped.id)).toMatchObject({
    status: "failed",
    final: true,
    problem: expect.stringContaining("never reached"),
  });

  chain.hold();
  const short = await place(PAIR);
  chain.give(wallet.address, token.address, -1n);
  chain.release();
  expect(await poll(short.id)).toMatchObject({
    status: "failed",
    final: true,
    problem: expect.stringContaining("network fee"),
  });
});

test("a sign-in that has run out is asked for again, even between the wallet and Jupiter", async () => {
  const { trigger, draft, signIn, signDeposit, submit } = await openTriggerDesk();
  await signIn(await draft(PAIR));
  trigger.ahead = DAY_MS - 1000 * 30;
  const id = await draft(PAIR);
  const signed = await signDeposit(id);
  trigger.ahead = DAY_MS;
  await expectCode(submit(id, signed), "venue_sign_in_needed");
  await signIn(id);
  expect(await submit(id)).toMatchObject({ status: "open", problem: null });
});

test("the bearer token is in no table, log line or error, even when Jupiter quotes it", async () => {
  const { session, trigger, draft, signDeposit, submit, place, cancel, withdraw } = await openTriggerDesk();
  const written = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  session.log = createLog(testConfig({ PARLEY_LOG_LEVEL: "debug" }));
  const { id } = await place(PAIR, { amountIn: HELD / 2n });
  const second = await draft(PAIR, { amountIn: HELD / 2n });
  const signed = await signDeposit(second);
  trigger.intercept = (_path, _answer, { headers }) => ({
    status: 400,
    json: { error: "Bad header", details: { authorization: headers.authorization } },
  });
  const errors = [
    await submit(second, signed).catch((error) => error),
    await cancel(id).catch((error) => error),
  ];
  for (const err of errors) session.log.error({ err });
  trigger.intercept = null;
  await withdraw(id);

  const [{ tables }] = await session.db.$queryRaw`
    SELECT string_agg(query_to_xml(format('SELECT * FROM %I.%I', schemaname, tablename), true, true, '')::text, '') AS tables
    FROM pg_tables WHERE schemaname IN ('public', 'pgboss')`;
  const logged = written.mock.calls.join();
  written.mockRestore();
  for (const text of [tables, logged]) {
    expect(text).toContain("Bad header: Bearer [hidden]");
    for (const token of trigger.bearerTokens()) expect(text).not.toContain(token);
  }
});

test("with no key, nothing is drafted, and the user is told where to get one", async () => {
  const { session, draft } = await openTriggerDesk();
  session.config = testConfig();
  await expect(draft(PAIR)).rejects.toThrow("free at developers.jup.ag/portal");
});

test("the doctor tries the key with a challenge, and says when it is missing or wrong", async () => {
  const { session, trigger } = await openTriggerDesk();
  const probe = (env) => probeService({ ...session, config: testConfig(env) }, "jupiter-trigger");
  expect(await probe(trigger.env)).toMatchObject({ state: "ok" });
  expect(await probe({})).toMatchObject({ state: "off", missingKey: { variables: ["JUPITER_API_KEY"] } });
  expect(await probe({ ...trigger.env, JUPITER_API_KEY: "another-key" })).toMatchObject({
    state: "failed",
    detail: expect.stringContaining("Check JUPITER_API_KEY"),
  });
});
