import { useLayoutEffect, useRef } from "preact/hooks";

/** The words of a hint or a step. They take the focus, since the button that asked for them has gone. */
export function HelpText({ text }: { text: string | undefined }) {
  const paragraph = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => paragraph.current?.focus(), []);
  useLayoutEffect(() => void paragraph.current?.scrollTo(0, 0), [text]);
  return (
    <p ref={paragraph} class="prose" role="status" tabIndex={-1}>
      {text}
    </p>
  );
}
