// Small choices that are remembered. Losing one loses no work, so a store that fails is passed over.

import type { Order } from "../engine/protocol";

export type Theme = "system" | "light" | "dark";

interface Preferences {
  theme: Theme;
  order: Order;
}

const DEFAULTS: Preferences = { theme: "system", order: { kind: "killer", size: 9, band: "easy" } };

export function preference<Name extends keyof Preferences>(name: Name): Preferences[Name] {
  try {
    return JSON.parse(localStorage.getItem(`sumoku.${name}`) ?? "null") ?? DEFAULTS[name];
  } catch {
    return DEFAULTS[name];
  }
}

export function prefer<Name extends keyof Preferences>(name: Name, value: Preferences[Name]): void {
  try {
    localStorage.setItem(`sumoku.${name}`, JSON.stringify(value));
  } catch {
    // The choice holds until the page is closed.
  }
}
