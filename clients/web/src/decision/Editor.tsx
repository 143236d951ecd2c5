import { useState } from "react";
import type { Option, Parameter, Pick, Value } from "../protocol";
import { currentValue, pathOf } from "./draft";
import { ChoiceWidget, NumberWidget, PiecesWidget, SplitWidget } from "./widgets/choosing";
import { FacingWidget } from "./widgets/FacingWidget";
import { type Counsel, PathWidget } from "./widgets/PathWidget";
import { PlacementWidget } from "./widgets/PlacementWidget";
import { PointWidget, TemplateWidget } from "./widgets/pointing";

interface Props {
  option: Option;
  pick: Pick;
  onChange: (name: string, value: Value) => void;
  counsel: Counsel;
}

function takesGround(parameter: Parameter): boolean {
  if (parameter.kind === "choice") return parameter.alternatives.some(({ polygon }) => polygon);
  return !["pieces", "split", "number"].includes(parameter.kind);
}

/** An option's parameters, a widget each. One at a time has the table's pointer. */
export function Editor({ option, pick, onChange, counsel }: Props) {
  const pointing = option.parameters.filter(takesGround);
  const [active, setActive] = useState(pointing[0]?.name);

  const bind = <P extends Parameter>(parameter: P) => ({
    parameter,
    value: currentValue(option, pick, parameter),
    active: parameter.name === active,
    onChange: (value: P["default"]) => onChange(parameter.name, value),
  });
  function widget(parameter: Parameter) {
    switch (parameter.kind) {
      case "choice":
        return <ChoiceWidget {...bind(parameter)} />;
      case "pieces":
        return <PiecesWidget {...bind(parameter)} />;
      case "split":
        return <SplitWidget {...bind(parameter)} />;
      case "number":
        return <NumberWidget {...bind(parameter)} />;
      case "point":
        return <PointWidget {...bind(parameter)} />;
      case "template":
        return <TemplateWidget {...bind(parameter)} />;
      case "placement":
        return <PlacementWidget {...bind(parameter)} />;
      case "facing":
        return (
          <FacingWidget {...bind(parameter)} end={pathOf(option, pick, parameter.piece)?.at(-1)} />
        );
      case "path": {
        const faced = option.parameters.some(
          (each) => each.kind === "facing" && each.piece === parameter.piece,
        );
        return <PathWidget {...bind(parameter)} counsel={counsel} ghost={!faced} />;
      }
    }
  }

  return (
    <>
      {option.hint && <p className="hint">{option.hint}</p>}
      {option.parameters.map((parameter) => (
        <fieldset
          key={parameter.name}
          className="widget"
          aria-label={parameter.label}
          data-kind={parameter.kind}
        >
          <div className="row">
            <h3 className="grow">{parameter.label}</h3>
            {pointing.length > 1 && pointing.includes(parameter) && (
              <button
                type="button"
                className="quiet"
                aria-pressed={parameter.name === active}
                onClick={() => setActive(parameter.name)}
              >
                Set on table
              </button>
            )}
          </div>
          {widget(parameter)}
        </fieldset>
      ))}
    </>
  );
}
