import { useId } from "preact/hooks";

interface Props<T> {
  legend: string;
  options: T[];
  chosen: T;
  label(option: T): string;
  onChoose(option: T): void;
}

/** Radio buttons that look like chips. */
export function Choices<T extends string | number>({ legend, options, chosen, label, onChoose }: Props<T>) {
  const name = useId();
  return (
    <fieldset class="choices">
      <legend>{legend}</legend>
      {options.map((option) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === chosen} onChange={() => onChoose(option)} />
          {label(option)}
        </label>
      ))}
    </fieldset>
  );
}
