import { Store } from "../browser/store";
import { recall, remember } from "../browser/stored";

/** Without the 3D table, none of its code is fetched, and play goes on in the panels. */
export const tableShown = new Store(recall<boolean>("table") ?? true);

tableShown.subscribe(() => remember("table", tableShown.get()));
