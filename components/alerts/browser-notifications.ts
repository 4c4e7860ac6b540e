import type { AlertView } from "@/lib/core/monitoring/alerts";
import { alertHref } from "./links";

/** The time of the newest alert that any tab of this browser has announced. */
const ANNOUNCED_KEY = "parley.alerts.announced";

/** Browsers offer notifications only over HTTPS and on this computer. */
export function notificationPermission(): NotificationPermission | "unsupported" {
  return "Notification" in window && isSecureContext ? Notification.permission : "unsupported";
}

/** False when the browser refuses, as those on phones do. */
export function showNotification(title: string, options: NotificationOptions, onClick?: () => void): boolean {
  try {
    new Notification(title, options).onclick = () => {
      window.focus();
      onClick?.();
    };
    return true;
  } catch {
    return false;
  }
}

/** Shows each alert once, however many tabs are open. `latest` is newest first. */
export function announce(latest: AlertView[], go: (href: string) => void): void {
  const [newest] = latest;
  if (!newest || notificationPermission() !== "granted") return;
  const announced = localStorage.getItem(ANNOUNCED_KEY) ?? "";
  if (newest.createdAt <= announced) return;
  localStorage.setItem(ANNOUNCED_KEY, newest.createdAt);
  for (const alert of latest.filter(({ createdAt }) => createdAt > announced).reverse()) {
    showNotification(alert.title, { body: alert.body, tag: alert.id }, () => go(alertHref(alert)));
  }
}
