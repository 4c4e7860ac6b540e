"use client";

import clsx from "clsx";
import { ArrowRight, SlidersHorizontal } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useEffect, useState } from "react";
import type { RunOutlook } from "@/lib/core/desks/desk";
import { MAX_ROUNDS } from "@/lib/core/desks/settings";
import { CHAIN_IDS, type ChainId } from "@/lib/core/market/chains";
import type { Candidate } from "@/lib/core/market/tokens";
import type { AccountChoice, AccountView } from "@/lib/core/trading/trades";
import { DeskOptions } from "../desk/desk-options";
import { RunForecast } from "../desk/run-forecast";
import { TOKEN_FIELD } from "../shell/pages";
import { ChainOptions } from "../token/chain-options";
import { TokenInput } from "../token/token-input";
import { Button } from "../ui/button";
import { Checkbox, Field } from "../ui/field";
import { orNotLoaded } from "../ui/not-loaded";
import { ProblemNotice } from "../ui/notice";
import { PANEL } from "../ui/panel";
import { useNavigatingAction } from "../ui/use-action";
import { useWallet } from "../wallet/wallet-scope";
import type { StartRun } from "./practice-button";
import { PracticeCards, PracticeLinks } from "./practice-tokens";

// Most visits need neither. Without `loading`, the whole page would be suspended while one is fetched.
const CandidateList = dynamic(
  () =>
    import("../token/candidate-list").then((list) => list.CandidateList, orNotLoaded("The matching tokens")),
  { loading: () => null },
);
const WalletGate = dynamic(
  () => import("../wallet/wallet-gate").then((gate) => gate.WalletGate, orNotLoaded("The list of wallets")),
  { loading: () => null },
);

interface Props {
  /** The main one first. */
  desks: [RunOutlook, ...RunOutlook[]];
  wallets: AccountView[];
  start: StartRun;
  /** One search box, with the options and the practice tokens behind a button. */
  compact: boolean;
  /** Stands between the form and the practice tokens. */
  children: ReactNode;
}

const PAPER = "paper";

export function StartForm({ desks, wallets, start, compact, children }: Props): ReactNode {
  const [deskId, setDeskId] = useState(desks[0].id);
  const desk = desks.find(({ id }) => id === deskId) ?? desks[0];
  const [form, setForm] = useState({
    token: "",
    chain: "",
    date: "",
    rounds: String(desk.rounds),
    account: PAPER,
  });
  const [fast, setFast] = useState(desk.fast);
  const [expanded, setExpanded] = useState(false);
  const [candidates, setCandidates] = useState<Candidate[]>([]);
  const { busy, problem, run, goTo } = useNavigatingAction();
  const family = form.account === "solana" || form.account === "evm" ? form.account : null;
  const connected = useWallet(family)?.address;

  const address = family ? connected : form.account;
  const account: AccountChoice | null =
    form.account === PAPER ? { kind: "paper" } : address ? { kind: "wallet", address } : null;

  // The `/` shortcut of another page leads here.
  useEffect(() => {
    if (location.hash === `#${TOKEN_FIELD}`) document.getElementById(TOKEN_FIELD)?.focus();
  }, []);

  const bind = (name: keyof typeof form) => ({
    value: form[name],
    onChange: ({ target }: { target: { value: string } }) => setForm({ ...form, [name]: target.value }),
  });

  function chooseDesk({ id, rounds, fast } = desk): void {
    setDeskId(id);
    setForm({ ...form, rounds: String(rounds) });
    setFast(fast);
  }

  function begin(token: string, chain: ChainId | undefined, on: AccountChoice | null): void {
    if (!on) return;
    setCandidates([]);
    run(
      () =>
        start({
          token,
          chain,
          desk: desk.id,
          date: form.date || undefined,
          rounds: Number(form.rounds),
          fast,
          account: on,
        }),
      (outcome) => ("id" in outcome ? goTo(`/runs/${outcome.id}`) : setCandidates(outcome.candidates)),
    );
  }

  const practice = { busy, onPick: (symbol: string) => begin(symbol, "practice", { kind: "paper" }) };
  const height = compact ? "h-10" : "h-11";
  return (
    <>
      <form
        action="/token"
        className={clsx("flex flex-col", compact ? "gap-2" : `${PANEL} gap-3 p-4 shadow-sm`)}
        onSubmit={(event) => {
          // The quick check is a plain link to its page, which the browser follows by itself.
          if (event.nativeEvent.submitter?.id === "quick-check") return;
          event.preventDefault();
          begin(
            form.token,
            CHAIN_IDS.find((id) => id === form.chain),
            account,
          );
        }}
      >
        <div className="flex flex-wrap items-end gap-2">
          <Field label="Token" className={clsx("flex-1 basis-96", compact && "*:first:sr-only")}>
            <TokenInput
              id={TOKEN_FIELD}
              name="q"
              className={`control ${height} text-base`}
              {...bind("token")}
            />
          </Field>
          <Button
            type="submit"
            variant="primary"
            className={`${height} max-sm:grow`}
            busy={busy}
            disabled={!account}
          >
            Start the debate
            {!busy && <ArrowRight className="max-sm:hidden" />}
          </Button>
          <Button type="submit" id="quick-check" className={height}>
            Quick check
          </Button>
          {compact && (
            <Button className={height} aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
              <SlidersHorizontal />
              <span className="max-sm:sr-only">Options</span>
            </Button>
          )}
        </div>
        <div
          hidden={compact && !expanded}
          className={clsx(
            "grid grid-cols-2 items-end gap-3",
            desks.length > 1 ? "md:grid-cols-3 lg:grid-cols-6" : "md:grid-cols-5",
          )}
        >
          {desks.length > 1 && (
            <Field label="Desk" className="max-md:col-span-2">
              <select
                className="control"
                value={desk.id}
                onChange={({ target }) => chooseDesk(desks[target.selectedIndex])}
              >
                <DeskOptions desks={desks} />
              </select>
            </Field>
          )}
          <Field label="Chain">
            <select name="chain" className="control" {...bind("chain")}>
              <ChainOptions />
            </select>
          </Field>
          <Field label="Date (empty is now)">
            <input type="date" className="control" {...bind("date")} />
          </Field>
          <Field label="Rounds">
            <select className="control" {...bind("rounds")}>
              {Array.from({ length: MAX_ROUNDS }, (_, index) => index + 1).map((count) => (
                <option key={count}>{count}</option>
              ))}
            </select>
          </Field>
          <Field label="Account">
            <select className="control" {...bind("account")}>
              <option value={PAPER}>Paper account</option>
              {wallets.map(
                ({ id, label, address }) =>
                  address && (
                    <option key={id} value={address}>
                      {label}
                    </option>
                  ),
              )}
              <option value="solana">Connect a Solana wallet…</option>
              <option value="evm">Connect an EVM wallet…</option>
            </select>
          </Field>
          <div className="py-2 max-md:col-span-2">
            <Checkbox checked={fast} onChange={({ target }) => setFast(target.checked)}>
              Fast: both sides at once
            </Checkbox>
          </div>
        </div>
        {compact && expanded && <PracticeLinks {...practice} />}
        {family && (
          <div className="max-w-sm">
            <WalletGate family={family} />
          </div>
        )}
        <RunForecast outlook={{ ...desk, rounds: Number(form.rounds) }} />
        <ProblemNotice problem={problem} />
        {candidates.length > 0 && (
          <CandidateList
            candidates={candidates}
            onPick={({ token }) => begin(token.address, token.chain, account)}
          />
        )}
      </form>
      {children}
      {!compact && <PracticeCards {...practice} />}
    </>
  );
}
