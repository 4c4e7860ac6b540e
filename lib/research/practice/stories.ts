import type { PracticeSymbol } from "@/lib/core/tokens";

/** The site's name under `.example`, how many days old the page is, its title and its text. */
export type StoryPage = readonly [site: string, ageDays: number, title: string, text: string];

/** What each way of asking finds. */
export type Story = Record<"sites" | "stale" | "narrative" | "second_look", StoryPage[]>;

/** Fiction. It names no price, size or share, so it cannot contradict the practice market's figures. */
export const STORIES: Record<PracticeSymbol, Story> = {
  STEADY: {
    sites: [
      [
        "scanner",
        2,
        "STEADY passes a contract scan",
        "Test buys and sells of STEADY both went through. The scan found no blacklist and no hidden owner.",
      ],
      [
        "dashboards",
        1,
        "STEADY deposits keep growing",
        "Deposits have grown for a third month, and the growth comes from many wallets. Fees have followed usage upward.",
      ],
      [
        "forum",
        4,
        "Vote: share fees with STEADY stakers",
        "A proposal to pay part of the protocol's fees to stakers has reached quorum with strong support. Voting is still open.",
      ],
    ],
    stale: [
      [
        "audits",
        12,
        "Second audit of STEADY finds nothing critical",
        "The auditors reported 2 minor issues, and both were fixed before the report came out. Upgrades wait behind a 48-hour timelock.",
      ],
      [
        "news",
        6,
        "STEADY's team tokens start to unlock next quarter",
        "Team tokens vest monthly over 24 months. The team has not said whether it will sell, which is the main risk that holders raise.",
      ],
    ],
    narrative: [
      [
        "social",
        2,
        "Talk about STEADY is quiet and practical",
        "Most posts discuss fees and integrations. No single account drives the conversation.",
      ],
    ],
    second_look: [
      [
        "treasury",
        3,
        "STEADY's treasury report",
        "The treasury covers 30 months of costs in stablecoins, so the project has no need to sell its own token.",
      ],
      [
        "analysts",
        5,
        "Where STEADY's growth comes from",
        "Usage held up after the reward programme ended. A rival with lower fees is due to launch, and could slow that growth.",
      ],
    ],
  },
  CRASH: {
    sites: [
      [
        "scanner",
        3,
        "CRASH can be sold, but its vault is paused",
        "Test sells of CRASH went through. The lending vault behind the token is still paused after an exploit.",
      ],
      [
        "dashboards",
        1,
        "Depositors keep leaving CRASH",
        "Withdrawals have exceeded deposits every week since the exploit, and large holders are moving tokens to exchanges.",
      ],
      [
        "forum",
        5,
        "Vote to repay CRASH depositors fails",
        "The recovery proposal missed quorum. Delegates could not agree on who should bear the loss.",
      ],
    ],
    stale: [
      [
        "news",
        14,
        "CRASH publishes its account of the exploit",
        "An attacker manipulated a price oracle and drained the main vault. The funds have not been recovered, and 2 of the 3 founders have resigned.",
      ],
      [
        "exchange",
        7,
        "CRASH is under review for delisting",
        "The exchange has stopped margin trading in CRASH and will decide on a delisting within 30 days.",
      ],
    ],
    narrative: [
      [
        "social",
        1,
        "CRASH holders hope for a rescue",
        "Posts about a buyer for the protocol trace back to one anonymous account. Nobody has confirmed them.",
      ],
    ],
    second_look: [
      [
        "treasury",
        2,
        "What is left in CRASH's treasury",
        "The treasury is held mostly in CRASH itself, so repaying depositors would mean selling into a falling market.",
      ],
      [
        "audits",
        4,
        "The CRASH patch has not been audited",
        "A fix for the oracle has been published, but no auditor has agreed to review it and there is no date for reopening.",
      ],
    ],
  },
  MOON: {
    sites: [
      [
        "scanner",
        0,
        "MOON can be sold, in small amounts",
        "A small test sell of MOON went through. The pool is thin, so a larger one would move the price sharply. There is no audit.",
      ],
      [
        "dashboards",
        0,
        "Early MOON wallets are linked",
        "Several of the largest holders were funded from one wallet just before the launch. They have not sold yet.",
      ],
      [
        "social",
        0,
        "Mentions of MOON surge",
        "MOON is trending on the strength of one viral clip. Many of the accounts posting about it are new.",
      ],
    ],
    stale: [
      [
        "news",
        1,
        "MOON is a meme and says so",
        "MOON has an anonymous creator, no product and no roadmap. Its site calls it a joke with no promise of value.",
      ],
      [
        "exchange",
        0,
        "No listing of MOON is planned",
        "The exchange denied a rumour that it will list MOON, and said that a screenshot going around is fake.",
      ],
    ],
    narrative: [
      [
        "trends",
        0,
        "Who is pushing MOON",
        "Most of the attention comes from 3 promoters, one of whom has disclosed being paid in tokens. Copycat tokens are starting to draw the same crowd.",
      ],
    ],
    second_look: [
      [
        "analysts",
        0,
        "MOON's creator has launched tokens before",
        "The wallet that created MOON also created 4 earlier memes. Each faded within weeks, once its promoters moved on.",
      ],
    ],
  },
  TRAP: {
    sites: [
      [
        "scanner",
        0,
        "TRAP is flagged as a honeypot",
        "A test buy of TRAP went through and the test sell failed. Only wallets chosen by the owner can sell.",
      ],
      [
        "dashboards",
        0,
        "TRAP's buyers are not selling",
        "The chart looks strong because ordinary holders cannot sell. The proceeds go to wallets funded by the creator.",
      ],
    ],
    stale: [
      [
        "news",
        1,
        "Buyers of TRAP say that they cannot get out",
        "Holders report that every sell fails, whatever the slippage. Moderators delete their messages and call it a temporary measure.",
      ],
      [
        "audits",
        1,
        "Auditor disowns TRAP's badge",
        "The firm named on TRAP's site says that it never reviewed the contract and that the report is a forgery.",
      ],
    ],
    narrative: [
      [
        "social",
        0,
        "Praise for TRAP is copied and pasted",
        "The same few sentences promoting TRAP appear on many new accounts. Replies that warn of a scam are hidden.",
      ],
    ],
    second_look: [
      [
        "analysts",
        0,
        "TRAP's code matches earlier scams",
        "The contract is a copy of 5 earlier honeypots from the same creator. No buyer of those got any money back.",
      ],
    ],
  },
};
