import { useEffect } from "react";
import { recall } from "./stored";

/** Insecure origins have no notifications. */
export const canNotify = (): boolean => isSecureContext && "Notification" in window;

export const notifies = (): boolean =>
  canNotify() && Notification.permission === "granted" && recall("notify") === true;

/** Tells a player who is elsewhere of each new `summons`, and takes the word back once it is met. */
export function useNotification(tag: string, summons: string | null, body: string): void {
  useEffect(() => {
    if (summons === null || document.hasFocus() || !notifies()) return;
    try {
      const shown = new Notification(summons, { tag, body });
      shown.onclick = () => window.focus();
      return () => shown.close();
    } catch {
      // Browsers on phones grant the permission, and then allow only a service worker to use it.
      return;
    }
  }, [tag, summons, body]);
}
