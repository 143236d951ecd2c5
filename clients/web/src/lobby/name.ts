/** The name last typed into any form of this browser, so that the next form need not ask. */
import { recall, usePreference } from "../browser/stored";

export const useMyName = () => usePreference("name", "");

export const myName = (): string | null => recall<string>("name")?.trim() || null;
