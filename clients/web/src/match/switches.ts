/** The settings that matter with or without the 3D table. They outlive the page. */
import { Store } from "../browser/store";
import { recall, remember } from "../browser/stored";

function kept(key: string): Store<boolean> {
  const store = new Store(recall<boolean>(key) ?? true);
  store.subscribe(() => remember(key, store.get()));
  return store;
}

/** Without the table, the match is played in the panels alone. */
export const tableShown = kept("table");

export const soundOn = kept("sound");
