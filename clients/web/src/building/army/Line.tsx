import { Icon } from "../../panels/Icon";
import { Stats } from "../../panels/marks";
import type { Enlisted } from "../../protocol";
import { BlankField } from "./BlankField";
import { Kit } from "./Kit";
import { chosenIn, type Entries, filled } from "./roster";

interface Props {
  enlisted: Enlisted;
  /** The line as it is now, and as it was when the server described it. */
  now: Entries;
  asked: Entries | undefined;
  open: boolean;
  onToggle: () => void;
  onChange: (line: Entries) => void;
  onCopy: () => void;
  onRemove: () => void;
}

export function Line({ enlisted, now, asked, open, onToggle, onChange, onCopy, onRemove }: Props) {
  const { title, summary, price, blanks, card } = enlisted;
  return (
    <li className="roster-line">
      <div className="row">
        <button type="button" className="grow" aria-expanded={open} onClick={onToggle}>
          <Icon name="forward" />
          <span className="grow">
            <strong>{title}</strong>
            <small data-tone={card ? undefined : "bad"}>{summary}</small>
          </span>
          <span className="figure">{price}</span>
        </button>
        <button type="button" className="quiet" aria-label={`Copy ${title}`} onClick={onCopy}>
          Copy
        </button>
        <button type="button" className="quiet" aria-label={`Remove ${title}`} onClick={onRemove}>
          <Icon name="close" />
        </button>
      </div>
      {open && (
        <div className="stack">
          <div className="blanks">
            {blanks.map((blank) => (
              <BlankField
                key={blank.key}
                blank={blank}
                chosen={chosenIn(blank, now, asked)}
                onChange={(chosen) => onChange(filled(now, blank, chosen))}
              />
            ))}
          </div>
          {card && <Stats card={card} />}
          {card && <Kit card={card} />}
        </div>
      )}
    </li>
  );
}
