import { Cards, Menu } from "../forms/fields";
import type { SettingInfo } from "../protocol";

const MOST_CARDS = 6;

interface Props {
  setting: SettingInfo;
  value: string;
  onChange: (value: string) => void;
}

/** A few values are cards. More are a menu, with the hint of the one chosen. */
export function SettingField({ setting, value, onChange }: Props) {
  const cards = setting.alternatives.map(({ id, label, hint }) => ({
    id,
    title: label,
    summary: hint,
  }));
  if (cards.length <= MOST_CARDS) {
    return <Cards legend={setting.label} cards={cards} value={value} onChange={onChange} />;
  }
  const hint = cards.find(({ id }) => id === value)?.summary;
  return (
    <div className="field">
      <Menu label={setting.label} items={cards} value={value} onChange={onChange} />
      {hint && <p className="hint">{hint}</p>}
    </div>
  );
}
