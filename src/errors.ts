/** The caller's data or options are wrong; the message says where and why. The command line exits with 2. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

/** The machine or a service failed (Lean, a model server, a disk); a retry may work. The command line exits with 1. */
export class ServiceError extends Error {
  override readonly name: string = "ServiceError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
