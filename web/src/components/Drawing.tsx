/** One of the library's drawings, in which it has escaped all text. */
export function Drawing({ svg }: { svg: string }) {
  return <div class="drawing" aria-hidden="true" dangerouslySetInnerHTML={{ __html: svg }} />;
}
