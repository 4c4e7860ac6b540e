// Rebuilds the committed bytecode: npx tsx tests/support/evm/contracts/build.ts
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import solc from "solc";
import { APP_ROOT } from "../../paths";

// Paris has no opcode that one of the seven chains lacks.
const settings = {
  evmVersion: "paris",
  optimizer: { enabled: true },
  metadata: { appendCBOR: false },
  outputSelection: { "*": { "*": ["evm.deployedBytecode.object"] } },
};

for (const name of ["lib/chain/evm/call-runner", "tests/support/evm/contracts/contracts"]) {
  const sources = { main: { content: readFileSync(join(APP_ROOT, `${name}.sol`), "utf8") } };
  const { contracts, errors = [] } = JSON.parse(
    solc.compile(JSON.stringify({ language: "Solidity", sources, settings })),
  );
  const faults = errors.filter(({ severity }) => severity === "error");
  if (faults.length > 0) throw new Error(faults.map((fault) => fault.formattedMessage).join("\n"));
  const built = Object.entries(contracts.main)
    .map(([contract, { evm }]) => [contract, `0x${evm.deployedBytecode.object}`])
    .filter(([, code]) => code !== "0x");
  writeFileSync(join(APP_ROOT, `${name}.json`), `${JSON.stringify(Object.fromEntries(built), null, 2)}\n`);
}
