//! Vectors of `u64` lanes: the operations that the kernels need, and their portable form.

use core::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

/// A vector of `u64`. Arithmetic wraps, and each lane shifts by its own count, which is below 64.
///
/// Only a [`Cpu`](super::Cpu) token makes one, so holding one proves that its instructions exist.
pub(crate) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    const WIDTH: usize;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// In each lane, the number of bits set in all of `parts`, of which there are 1 to 31.
    fn count_ones(parts: &[Self]) -> Self;

    /// Bit `i` is set if lane `i` is not zero.
    fn nonzero(self) -> u32;

    /// Moves the lanes whose bit is set in `keep` to the front, in order. The rest are unspecified.
    fn compress(self, keep: u32) -> Self;

    /// Writes the first `WIDTH` words, and panics if there are fewer.
    fn store(self, words: &mut [u64]);
}

/// A vector of exactly four lanes.
pub(crate) trait Quad: Lanes {
    /// `[a, b, c, d]` becomes `[b, a, d, c]`.
    fn swap_neighbours(self) -> Self;

    /// `[a, b, c, d]` becomes `[c, d, a, b]`.
    fn swap_halves(self) -> Self;

    #[inline(always)]
    fn to_array(self) -> [u64; 4] {
        let mut words = [0; 4];
        self.store(&mut words);
        words
    }
}

/// Lanes in ordinary registers.
#[derive(Clone, Copy)]
pub(crate) struct Scalars<const WIDTH: usize>(pub(super) [u64; WIDTH]);

impl<const WIDTH: usize> Scalars<WIDTH> {
    #[inline(always)]
    pub(super) fn load(words: &[u64]) -> Self {
        let mut lanes = [0; WIDTH];
        lanes.copy_from_slice(&words[..WIDTH]);
        Self(lanes)
    }
}

macro_rules! lanewise {
    ($($operator:ident :: $method:ident |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl<const WIDTH: usize> $operator for Scalars<WIDTH> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..WIDTH {
                    let ($a, $b) = (self.0[lane], other.0[lane]);
                    self.0[lane] = $result;
                }
                self
            }
        }
    )*};
}

lanewise! {
    BitAnd::bitand |a, b| a & b;
    BitOr::bitor |a, b| a | b;
    BitXor::bitxor |a, b| a ^ b;
    Add::add |a, b| a.wrapping_add(b);
    Sub::sub |a, b| a.wrapping_sub(b);
    Shl::shl |a, b| a << b;
    Shr::shr |a, b| a >> b;
}

impl<const WIDTH: usize> Lanes for Scalars<WIDTH> {
    const WIDTH: usize = WIDTH;

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & (other ^ Self([!0; WIDTH]))
    }

    #[inline(always)]
    fn count_ones(parts: &[Self]) -> Self {
        let mut counts = [0; WIDTH];
        for part in parts {
            for (count, word) in counts.iter_mut().zip(&part.0) {
                *count += u64::from(word.count_ones());
            }
        }
        Self(counts)
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        let mut mask = 0;
        for lane in 0..WIDTH {
            mask |= u32::from(self.0[lane] != 0) << lane;
        }
        mask
    }

    #[inline(always)]
    fn compress(mut self, keep: u32) -> Self {
        let mut kept = 0;
        for lane in 0..WIDTH {
            self.0[kept] = self.0[lane];
            kept += (keep >> lane & 1) as usize;
        }
        self
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..WIDTH].copy_from_slice(&self.0);
    }
}

impl Quad for Scalars<4> {
    #[inline(always)]
    fn swap_neighbours(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([b, a, d, c])
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([c, d, a, b])
    }
}
