import { useLayoutEffect, useRef } from "preact/hooks";

type Events = WindowEventMap & DocumentEventMap;

/** Listens for as long as the component shows, always with the listener of its latest render. */
export function useListener<Name extends keyof Events>(
  target: Window | Document,
  name: Name,
  listener: (event: Events[Name]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const forward = (event: Event) => latest.current(event as Events[Name]);
    target.addEventListener(name, forward);
    return () => target.removeEventListener(name, forward);
  }, [target, name]);
}

/** Listens for the keys that are meant for a screen, and not for a dialog. The listener says whether it used the key. */
export function useKeys(listener: (event: KeyboardEvent) => boolean): void {
  useListener(window, "keydown", (event) => {
    const isPressingButton = event.target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key);
    if (!event.altKey && !isPressingButton && !document.querySelector("dialog[open]") && listener(event)) {
      event.preventDefault();
    }
  });
}
