// Abseil's headers include this, and WASI has none.
