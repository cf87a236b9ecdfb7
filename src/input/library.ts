import koffi from "koffi";

export type Library<Declarations> = Record<keyof Declarations, (...args: unknown[]) => unknown>;

/** The functions of a shared library, from their C declarations. */
export function loadLibrary<Declarations extends Record<string, string>>(
  file: string,
  declarations: Declarations,
): Library<Declarations> {
  const library = koffi.load(file);
  const functions = Object.entries(declarations).map(([name, declaration]) => [name, library.func(declaration)]);
  return Object.fromEntries(functions);
}
