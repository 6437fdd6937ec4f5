//! [`Lanes`] in AVX2 and AVX-512 registers. Every constructor takes the token of its tier.

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use super::{Avx2, Avx512};
use crate::cpu::{Lanes, Quad};

/// Four lanes. With `POPCOUNT`, on a processor of the AVX-512 tier.
#[derive(Clone, Copy)]
pub(crate) struct Ymm<const POPCOUNT: bool>(__m256i);

/// Eight lanes.
#[derive(Clone, Copy)]
pub(crate) struct Zmm(__m512i);

impl Ymm<false> {
    #[inline(always)]
    pub(super) fn new(_: Avx2, lanes: [u64; 4]) -> Self {
        // SAFETY: both types are 32 bytes of plain integers.
        Self(unsafe { transmute::<[u64; 4], __m256i>(lanes) })
    }
}

impl Ymm<true> {
    #[inline(always)]
    pub(super) fn with_popcount(_: Avx512, lanes: [u64; 4]) -> Self {
        // SAFETY: both types are 32 bytes of plain integers.
        Self(unsafe { transmute::<[u64; 4], __m256i>(lanes) })
    }
}

impl Zmm {
    #[inline(always)]
    pub(super) fn new(_: Avx512, lanes: [u64; 8]) -> Self {
        // SAFETY: both types are 64 bytes of plain integers.
        Self(unsafe { transmute::<[u64; 8], __m512i>(lanes) })
    }
}

macro_rules! operators {
    ($($operator:ident :: $method:ident = $ymm:ident, $zmm:ident;)*) => {$(
        impl<const POPCOUNT: bool> $operator for Ymm<POPCOUNT> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a `Ymm` proves AVX2.
                Self(unsafe { $ymm(self.0, other.0) })
            }
        }

        impl $operator for Zmm {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a `Zmm` proves the AVX-512 tier.
                Self(unsafe { $zmm(self.0, other.0) })
            }
        }
    )*};
}

operators! {
    BitAnd::bitand = _mm256_and_si256, _mm512_and_si512;
    BitOr::bitor = _mm256_or_si256, _mm512_or_si512;
    BitXor::bitxor = _mm256_xor_si256, _mm512_xor_si512;
    Add::add = _mm256_add_epi64, _mm512_add_epi64;
    Sub::sub = _mm256_sub_epi64, _mm512_sub_epi64;
    Shl::shl = _mm256_sllv_epi64, _mm512_sllv_epi64;
    Shr::shr = _mm256_srlv_epi64, _mm512_srlv_epi64;
}

/// For each set of lanes to keep, the 32-bit halves that a compress gathers.
static COMPRESS_ORDER: [[u32; 8]; 16] = {
    let mut orders = [[0; 8]; 16];
    let mut keep = 0;
    while keep < 16 {
        let (mut half, mut kept) = (0, 0);
        while half < 8 {
            orders[keep][kept] = half;
            kept += keep >> (half / 2) & 1;
            half += 1;
        }
        keep += 1;
    }
    orders
};

impl<const POPCOUNT: bool> Lanes for Ymm<POPCOUNT> {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: a `Ymm` proves AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn count_ones(parts: &[Self]) -> Self {
        let zero = parts[0].without(parts[0]).0;
        let mut sum = zero;
        if POPCOUNT {
            for part in parts {
                // SAFETY: a `Ymm<true>` proves the AVX-512 tier.
                sum = unsafe { _mm256_add_epi64(sum, _mm256_popcnt_epi64(part.0)) };
            }
            return Self(sum);
        }
        // Looks each nibble up in a shuffle, and adds the bytes of a lane once, at the end.
        // SAFETY: `parts[0]` is a `Ymm`, which proves AVX2.
        unsafe {
            let ones =
                _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibble = _mm256_set1_epi8(0x0f);
            for part in parts {
                let low = _mm256_shuffle_epi8(ones, _mm256_and_si256(part.0, nibble));
                let high =
                    _mm256_shuffle_epi8(ones, _mm256_and_si256(_mm256_srli_epi16::<4>(part.0), nibble));
                sum = _mm256_add_epi8(sum, _mm256_add_epi8(low, high));
            }
            Self(_mm256_sad_epu8(sum, zero))
        }
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        // SAFETY: a `Ymm` proves AVX2.
        let zero = unsafe {
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())))
        };
        zero as u32 ^ 15
    }

    #[inline(always)]
    fn compress(self, keep: u32) -> Self {
        let order = &COMPRESS_ORDER[keep as usize & 15];
        // SAFETY: a `Ymm` proves AVX2, and the unaligned load reads the 32 bytes of `order`.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, _mm256_loadu_si256(order.as_ptr().cast())) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: both types are 32 bytes of plain integers.
        words[..4].copy_from_slice(&unsafe { transmute::<__m256i, [u64; 4]>(self.0) });
    }
}

impl<const POPCOUNT: bool> Quad for Ymm<POPCOUNT> {
    #[inline(always)]
    fn swap_neighbours(self) -> Self {
        // SAFETY: a `Ymm` proves AVX2.
        Self(unsafe { _mm256_shuffle_epi32::<0b0100_1110>(self.0) })
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        // SAFETY: a `Ymm` proves AVX2.
        Self(unsafe { _mm256_permute2x128_si256::<1>(self.0, self.0) })
    }
}

impl Lanes for Zmm {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: a `Zmm` proves the AVX-512 tier.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn count_ones(parts: &[Self]) -> Self {
        let mut sum = parts[0].without(parts[0]);
        for part in parts {
            // SAFETY: a `Zmm` proves the AVX-512 tier.
            sum = sum + Self(unsafe { _mm512_popcnt_epi64(part.0) });
        }
        sum
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        // SAFETY: a `Zmm` proves the AVX-512 tier.
        u32::from(unsafe { _mm512_test_epi64_mask(self.0, self.0) })
    }

    #[inline(always)]
    fn compress(self, keep: u32) -> Self {
        // In a register and merging, since Zen 4 is slow to compress into memory or with zeroing.
        // SAFETY: a `Zmm` proves the AVX-512 tier.
        Self(unsafe { _mm512_mask_compress_epi64(self.0, keep as u8, self.0) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: both types are 64 bytes of plain integers.
        words[..8].copy_from_slice(&unsafe { transmute::<__m512i, [u64; 8]>(self.0) });
    }
}
