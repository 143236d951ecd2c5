import { useKeys } from "../browser/keys";
import { Icon, type IconName } from "../panels/Icon";

export interface Tool {
  icon: IconName;
  label: string;
  shortcut: string;
  /** Null while it cannot be used. */
  use: (() => void) | null;
  on?: boolean;
}

export interface Switch {
  label: string;
  on: boolean;
  set: (on: boolean) => void;
}

const GESTURES = [
  ["Drag, right-drag, wheel", "Turn, slide and zoom the table"],
  ["[ ] + −", "Turn and zoom by keyboard"],
  ["Shift-click", "Add a leg to a route"],
  ["Alt", "Place without snapping"],
  ["Enter, P, Esc", "Confirm, pass, start again"],
];

export function Toolbar({ tools, switches }: { tools: Tool[]; switches: Switch[] }) {
  useKeys(Object.fromEntries(tools.map(({ shortcut, use }) => [shortcut, use ?? undefined])));
  return (
    <div className="table-tools">
      {tools.map(({ icon, label, shortcut, use, on }) => (
        <button
          key={label}
          type="button"
          aria-label={label}
          aria-pressed={on}
          aria-keyshortcuts={shortcut}
          title={`${label} (${shortcut.toUpperCase()})`}
          disabled={!use}
          onClick={({ currentTarget, detail }) => {
            // After a click, Enter is for confirming and not for pressing this again.
            if (detail) currentTarget.blur();
            use?.();
          }}
        >
          <Icon name={icon} />
          <span>{label}</span>
        </button>
      ))}
      <button type="button" aria-label="Settings and keys" popoverTarget="table-settings">
        <Icon name="settings" />
      </button>
      <div id="table-settings" className="framed table-settings" popover="auto">
        <h2>Settings</h2>
        {switches.map(({ label, on, set }) => (
          <label key={label} className="row">
            <input type="checkbox" checked={on} onChange={() => set(!on)} />
            {label}
          </label>
        ))}
        <h2>Keys</h2>
        <dl>
          {[...GESTURES, ...tools.map((each) => [each.shortcut.toUpperCase(), each.label])].map(
            ([keys, meaning]) => (
              <div key={keys} className="row">
                <dt className="grow">{meaning}</dt>
                <dd className="hint">{keys}</dd>
              </div>
            ),
          )}
        </dl>
      </div>
    </div>
  );
}
