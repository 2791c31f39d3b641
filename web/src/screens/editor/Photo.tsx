import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../components/Dialog";
import type { Corner } from "../../engine/protocol";

interface Props {
  file: Blob;
  /** Where each cell of the grid lies. */
  cells: Corner[][];
  /** The spot to enlarge and outline. */
  spot: Corner[] | undefined;
}

interface Loaded {
  url: string;
  width: number;
  height: number;
}

/** How many times the width of a spot shows around it. */
const AROUND_SPOT = 2.6;
const AROUND_GRID = 1.06;

function usePicture(file: Blob): Loaded | undefined {
  const [loaded, setLoaded] = useState<Loaded>();
  useEffect(() => {
    const image = new Image();
    image.onload = () => setLoaded({ url: image.src, width: image.naturalWidth, height: image.naturalHeight });
    image.src = URL.createObjectURL(file);
    return () => URL.revokeObjectURL(image.src);
  }, [file]);
  return loaded;
}

function frameAround(points: Corner[], scale: number): string {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const side = scale * Math.max(right - left, bottom - top);
  return `${(left + right - side) / 2} ${(top + bottom - side) / 2} ${side} ${side}`;
}

/** The picture that a puzzle was read from. A tap enlarges it. */
export function Photo({ file, cells, spot }: Props) {
  const picture = usePicture(file);
  const [isOpen, setOpen] = useState(false);
  if (!picture) {
    return null;
  }
  const { url, width, height } = picture;
  const inPixels = ([x, y]: Corner): Corner => [x * width, y * height];
  const points = spot?.map(inPixels);
  const grid = frameAround(cells.flat().map(inPixels), AROUND_GRID);
  const framed = (frame: string, name: string) => (
    <svg viewBox={frame} class={name} aria-hidden="true">
      <image href={url} width={width} height={height} />
      {points && <polygon points={points.join(" ")} />}
    </svg>
  );
  return (
    <>
      <button type="button" class="photo" aria-label="Enlarge the picture" onClick={() => setOpen(true)}>
        {framed(points ? frameAround(points, AROUND_SPOT) : grid, "near")}
        {framed(grid, "whole")}
      </button>
      {isOpen && (
        <Dialog title="Your picture" onClose={() => setOpen(false)}>
          {framed(grid, "picture")}
        </Dialog>
      )}
    </>
  );
}
