/** What `midca` exits with. */
export const EXIT_STATUS = {
  done: 0,
  /** No plan exists, or the plan is invalid. */
  no: 1,
  badInput: 2,
  limit: 3,
  /** An outside program or service failed. */
  external: 4,
  /** Not Node's own 1, which here means that the answer is no. */
  bug: 70,
} as const;
