import type { Misreading } from "../../protocol";
import type { Entries } from "./roster";

interface Props {
  open: Misreading[];
  onChange: (open: Misreading[]) => void;
  onAdd: (line: Entries) => void;
}

/** The lines of a pasted list that were left out, until the player has settled each. */
export function Misreadings({ open, onChange, onAdd }: Props) {
  return open.map((misreading) => {
    const settle = (line?: Entries) => {
      if (line) onAdd(line);
      onChange(open.filter((each) => each !== misreading));
    };
    return (
      <div key={misreading.reason} className="fault row wraps" role="alert">
        <span>{misreading.reason}</span>
        {misreading.nearest.map(({ label, line }) => (
          <button key={label} type="button" onClick={() => settle(line)}>
            Add {label}
          </button>
        ))}
        <button type="button" onClick={() => settle()}>
          Leave it out
        </button>
      </div>
    );
  });
}
