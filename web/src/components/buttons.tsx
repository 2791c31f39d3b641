import type { LucideIcon } from "lucide-preact";

interface Props {
  icon: LucideIcon;
  label: string;
  onClick(): void;
  disabled?: boolean;
  /** Makes it a switch. */
  pressed?: boolean;
}

export function IconButton({ icon: Icon, label, onClick, disabled }: Props) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      <Icon />
    </button>
  );
}

/** An icon over its label, as in the row above the keypad. */
export function Tool({ icon: Icon, label, onClick, disabled, pressed }: Props) {
  return (
    <button type="button" class="tool" aria-pressed={pressed} disabled={disabled} onClick={onClick}>
      <Icon />
      {label}
    </button>
  );
}

/** A line of a menu. */
export function MenuItem({ icon: Icon, label, onClick, disabled, pressed }: Props) {
  return (
    <button type="button" class="menu-item" aria-pressed={pressed} disabled={disabled} onClick={onClick}>
      <Icon />
      {label}
    </button>
  );
}
