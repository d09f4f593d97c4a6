export function benchGrowth() {}
