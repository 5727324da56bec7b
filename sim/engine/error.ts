/** An engine call refused its arguments. The board raises the same message. */
export class EngineError extends Error {
  override readonly name = "EngineError";
}

/** Fails the running call. The call's name is put in front of the message. */
export function fail(message: string): never {
  throw new EngineError(message);
}
