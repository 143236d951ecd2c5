import type {
  Atlas,
  Keepsake,
  MapReview,
  MapWish,
  RosterDraft,
  Shelf,
  ShelfEntry,
  TableMap,
  Worksheet,
} from "../protocol";
import { get, post, put, request } from "../protocol/http";

const itemPath = (id: string) => `/api/shelf/${encodeURIComponent(id)}`;

export const fetchWorksheet = (game: string, draft: RosterDraft) =>
  post<Worksheet>(`/api/games/${encodeURIComponent(game)}/worksheet`, draft);

export const fetchAtlas = () => get<Atlas>("/api/maps");

export const generateMap = (wish: MapWish) => post<TableMap>("/api/maps/generate", wish);

export const readMap = (text: string) => post<TableMap>("/api/maps/read", { text });

export const reviewMap = (map: TableMap) => post<MapReview>("/api/maps/review", map);

export const fetchShelf = async () => (await get<Shelf>("/api/shelf")).entries;

export const fetchKeepsake = (id: string) => get<Keepsake>(itemPath(id));

export const discard = (id: string) => request(itemPath(id), { method: "DELETE" });

export const isMine = async (id: string) => (await fetchShelf()).some((entry) => entry.id === id);

/** Replaces the item if it is the caller's own, and otherwise adds one. Gives its id. */
export async function shelve(id: string | null, keepsake: Keepsake): Promise<string> {
  if (id && (await isMine(id))) {
    await put<ShelfEntry>(itemPath(id), keepsake);
    return id;
  }
  return (await post<ShelfEntry>("/api/shelf", keepsake)).id;
}
