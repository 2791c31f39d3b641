/** A time as `4:05` or `1:04:05`. */
export function clockText(seconds: number): string {
  const twoFigures = (count: number) => String(count % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  return hours > 0 ? `${hours}:${twoFigures(minutes)}:${twoFigures(seconds)}` : `${minutes}:${twoFigures(seconds)}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
