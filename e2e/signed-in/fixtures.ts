import { freePort } from "@/lib/platform/ports";
import { researchServices } from "@/tests/support/research/services";
import { evmSigner, solanaSigner } from "@/tests/support/signers";
import { sharingParley } from "../support/shared";

/** The wallets that are allowed in. The first to sign in owns what was there before. */
export const [owner, neighbour, guest] = [evmSigner(), evmSigner(), solanaSigner()];

/** Parley with sign-in, and a Perplexity key. */
export const test = sharingParley(async () => {
  const web = await researchServices({ keys: ["perplexity"] });
  const PORT = String(await freePort());
  return {
    env: {
      ...web.env,
      PORT,
      PARLEY_PUBLIC_URL: `http://127.0.0.1:${PORT}`,
      PARLEY_ALLOWED_WALLETS: [owner, neighbour, guest].map(({ address }) => address).join(","),
      PARLEY_WRITES_PER_MINUTE: "100000",
    },
    reset() {},
    close: web.close,
  };
});
