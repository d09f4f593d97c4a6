/** The shortest decimal that is the same float32, so that 0.1 does not print as 0.10000000149011612. */
export function shortest(value) {
    if (Number.isInteger(value) && Math.abs(value) <= 2 ** 24)
        return value;
    for (let digits = 6; digits < 9; digits++) {
        const short = Number(value.toPrecision(digits));
        if (Math.fround(short) === value)
            return short;
    }
    return Number(value.toPrecision(9));
}
