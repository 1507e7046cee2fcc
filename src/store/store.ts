/** Results kept by the content of what produced them. */
export interface Store {
  /**
   * The stored result for `key` (any JSON), else what `compute` gives, which is then stored if `keep` allows.
   * A failure is never stored.
   */
  remember<T>(key: unknown, compute: () => Promise<T>, keep?: (result: T) => boolean): Promise<T>;
}

export const noStore: Store = { remember: (_key, compute) => compute() };
