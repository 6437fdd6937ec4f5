//! How much the engine skips and shortens. The numbers were tuned by self-play with the learned evaluator,
//! on whose scale 128 is a factor of e in the odds.

/// How much a difference of estimates counts, in 256ths. The emptier the board, the more one move can swing.
#[inline(always)]
pub(super) fn trust(stones: u32, area: usize) -> i32 {
    (60 + 330 * stones as i32 / area as i32).max(160)
}

/// A move whose estimate is this far below alpha is not searched.
#[inline(always)]
pub(super) fn hopeless_deficit(depth: i32) -> i32 {
    23 + 11 * depth
}

/// By how much a move's estimate may exceed its forecast.
pub(super) const FORECAST_MARGIN: i32 = 25;

/// A move whose estimate is this far above beta is tried before the rest are estimated.
#[inline(always)]
pub(super) fn clear_lead(depth: i32) -> i32 {
    51 + 8 * depth
}

/// By how many plies a move is first searched short, given how many have been `tried` before it, its `lag`
/// behind the best estimate and its `deficit` to alpha.
#[inline(always)]
pub(super) fn reduction(depth: i32, tried: i32, lag: i32, deficit: i32) -> i32 {
    if tried == 0 {
        return 0;
    }
    let lateness = log2(depth) * log2(tried + 1);
    let in_4096ths = 5 * lateness + 48 * lag.min(400) + 88 * deficit.clamp(-100, 400);
    (in_4096ths / 4096).clamp(0, depth - 1)
}

/// Sixteen times the binary logarithm of a positive number, straight between the powers of two.
#[inline(always)]
fn log2(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    16 * whole + ((16 * number) >> whole) - 16
}
