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

/** A newly picked option's first widget may be below the fold. */
const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: "nearest" });

const takesPieces = ({ kind }: Parameter) => ["pieces", "split", "placement"].includes(kind);

/** An option's parameters, a widget each. One at a time has clicks on the ground, and one on pieces. */
export function Editor({ option, pick, onChange, counsel }: Props) {
  const rivalsOf = (parameter: Parameter) =>
    option.parameters.filter(
      (each) =>
        (takesGround(each) && takesGround(parameter)) ||
        (takesPieces(each) && takesPieces(parameter)),
    );
  /** Most recent first. */
  const [handed, setHanded] = useState<Parameter[]>([]);
  const hand = (parameter: Parameter) =>
    setHanded([parameter, ...handed.filter((each) => each !== parameter)]);
  const isActive = (parameter: Parameter) => {
    const rivals = rivalsOf(parameter).map(({ name }) => name);
    return (handed.find(({ name }) => rivals.includes(name))?.name ?? rivals[0]) === parameter.name;
  };

  const bind = <P extends Parameter>(parameter: P) => ({
    parameter,
    value: currentValue(option, pick, parameter),
    active: isActive(parameter),
    onChange: (value: P["default"]) => {
      onChange(parameter.name, value);
      // Once its one piece is chosen, the next click is for the next choice of pieces.
      const [, next] = rivalsOf(parameter);
      if (parameter.kind === "pieces" && parameter.most === 1 && next && isActive(parameter))
        hand(next);
    },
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
      {option.parameters.map((parameter, index) => (
        <fieldset
          ref={index === 0 ? reveal : undefined}
          key={parameter.name}
          className="widget"
          aria-label={parameter.label}
        >
          <div className="row">
            <h3 className="grow">{parameter.label}</h3>
            {rivalsOf(parameter).length > 1 && (
              <button
                type="button"
                className="quiet"
                aria-pressed={isActive(parameter)}
                onClick={() => hand(parameter)}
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
