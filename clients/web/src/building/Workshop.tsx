import { lazy, Suspense } from "react";

const ArmyPage = lazy(() => import("./army/ArmyPage"));
const TablePage = lazy(() => import("./tables/TablePage"));

export const isWorkshop = (pathname: string) => /^\/(army|table)(\/|$)/.test(pathname);

/** The pages at `/army/{game}/{id}` and `/table/{id}`, each loaded only when it is visited. */
export function Workshop({ pathname }: { pathname: string }) {
  const [, page, first, second] = pathname.split("/");
  return (
    <Suspense>
      {page === "army" ? (
        <ArmyPage game={first || null} id={second || null} />
      ) : (
        <TablePage id={first || null} />
      )}
    </Suspense>
  );
}
