import { UserError } from "../errors.ts";

export function damagedInTransfer(path: string): UserError {
  return new UserError(
    `${path} does not read back from the board as it was sent. Try again; if it recurs, the board's flash may be worn out.`,
  );
}
