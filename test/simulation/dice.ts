/** The only source of chance in a simulation, so that a seed decides everything. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b9);
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return Math.floor((((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * limit);
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Runs one of the choices, each as often as its weight says. */
  choose<Value>(choices: [weight: number, choice: () => Value][]): Value {
    let roll = this.below(choices.reduce((total, [weight]) => total + weight, 0));
    for (const [weight, choice] of choices) {
      roll -= weight;
      if (roll < 0) return choice();
    }
    throw new Error("No choice has any weight.");
  }
}
