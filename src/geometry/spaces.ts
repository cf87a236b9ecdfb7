/**
 * - `toolkit`: whatever an app reports, relative to its window.
 * - `layout`: the compositor's global units; may be negative.
 * - `image`: pixels of a screenshot. The only space that callers see.
 */
export type Space = "toolkit" | "layout" | "image";

declare const space: unique symbol;

/** The brand exists only for the compiler, which then refuses to mix two spaces. */
export interface Point<S extends Space> {
  readonly x: number;
  readonly y: number;
  readonly [space]?: S;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Holds its left and top edges, and not its right and bottom ones. */
export interface Rect<S extends Space> extends Point<S>, Size {}

/** Scales about the origin of `From`, and then moves that origin to `origin`. */
export interface Transform<From extends Space, To extends Space> {
  readonly origin: Point<To>;
  readonly scale: number;
  readonly [space]?: From;
}

export function mapPoint<From extends Space, To extends Space>(
  { origin, scale }: Transform<From, To>,
  point: Point<NoInfer<From>>,
): Point<To> {
  return { x: origin.x + point.x * scale, y: origin.y + point.y * scale };
}

export function mapRect<From extends Space, To extends Space>(
  transform: Transform<From, To>,
  rect: Rect<NoInfer<From>>,
): Rect<To> {
  // A spread here would cost a search several milliseconds.
  const { x, y } = mapPoint(transform, rect);
  return { x, y, width: rect.width * transform.scale, height: rect.height * transform.scale };
}

export function invert<From extends Space, To extends Space>({
  origin,
  scale,
}: Transform<From, To>): Transform<To, From> {
  return { origin: { x: -origin.x / scale, y: -origin.y / scale }, scale: 1 / scale };
}
