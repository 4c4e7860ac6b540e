import { expect } from "@playwright/test";
import { button, open } from "./desk";

export const orderOf = (page) => page.getByRole("region", { name: "Order" });

export const rowOf = (page, label) => orderOf(page).getByText(label, { exact: true }).locator("+ dd");

/** Opens the manual ticket for a token and connects the injected wallet. */
export async function openTicket(page, parley, { chain, address }) {
  await open(page, `${parley.url}/trade?chain=${chain}&token=${address}&account=wallet`);
  await button(page, /^Connect/).click();
  await expect(page.getByText("You can spend")).toBeVisible();
}

/** Clicks a form's button, and again if it comes back with warnings to accept. */
export async function submitAccepting(page, name) {
  const unaccepted = page
    .getByRole("group", { name: "Warnings to accept" })
    .getByRole("checkbox", { checked: false });
  while (!(await orderOf(page).isVisible())) {
    while (await unaccepted.count()) await unaccepted.first().click();
    await button(page, name).click();
    await expect(orderOf(page).or(unaccepted).first()).toBeVisible();
  }
}
